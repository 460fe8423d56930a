package dev.hpcmaven.mirrors.git;

import org.eclipse.jgit.lib.StoredConfig;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/** Keeps JGit from reading or writing the user's and the system's settings, and from running {@code git} to find them. */
final class NoGitSettings extends SystemReader.Delegate {
    private final StoredConfig none = new StoredConfig() {
        @Override
        public void load() {}

        @Override
        public void save() {}

        /** Without this answer JGit spends seconds on measuring each file system's clock. */
        @Override
        public @Nullable String getString(String section, @Nullable String subsection, String name) {
            return section.equals("filesystem") && name.equals("timestampResolution") ? "2 seconds" : null;
        }
    };

    private NoGitSettings(SystemReader system) {
        super(system);
    }

    /** JGit has one reader for each class loader, and Maven gives each plugin a class loader of its own. */
    static synchronized void install() {
        if (!(getInstance() instanceof NoGitSettings)) {
            setInstance(new NoGitSettings(getInstance()));
        }
    }

    @Override
    public StoredConfig getUserConfig() {
        return none;
    }

    @Override
    public StoredConfig getSystemConfig() {
        return none;
    }

    @Override
    public StoredConfig getJGitConfig() {
        return none;
    }
}
