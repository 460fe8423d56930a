package dev.hpcmaven.it;

import dev.hpcmaven.mirrors.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;

/** The classes of one real install, which spare each of the hundreds of Maven runs a part of its start. */
final class ClassArchive {
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xlog:disable";

    private static final Path FOLDER = Path.of("target/class-archive").toAbsolutePath();
    private static boolean begun;

    private ClassArchive() {}

    /** Options for Maven's JVM. One that the archive does not fit, or that finds none, goes on without. */
    static synchronized String options() throws IOException {
        Path archive = FOLDER.resolve("maven.jsa");
        if (!begun) {
            begun = true;
            FileTrees.delete(FOLDER);
            Host host = Host.create(FOLDER.resolve("host"));
            Project project = Project.create(host, "stack", "specs = [\"one\"]\n")
                    .library("one")
                    .locked();
            host.environment.put("MAVEN_OPTS", QUICK_START + " -XX:ArchiveClassesAtExit=" + archive);
            project.mvn("install").succeeds();
            FileTrees.delete(host.folder);
        }
        return QUICK_START + " -XX:SharedArchiveFile=" + archive;
    }
}
