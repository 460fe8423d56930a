package dev.hpcmaven.bundles.build;

import dev.hpcmaven.bundles.archive.BundleWriter;
import dev.hpcmaven.bundles.process.Shell;
import dev.hpcmaven.lockfile.spec.Platform;
import java.io.IOException;
import java.nio.file.Path;

/** Programs that a build finds before the machine's own, so that it cannot record when, where or by whom it was run. */
final class StandIns {
    private static final String DATE = """
            for arg do
              case $arg in -d* | -ud* | --date* | -r* | -ur* | --reference* | -f* | --file*) dated=yes ;; esac
            done
            [ -n "${dated-}" ] || set -- -d @%s "$@"
            exec env PATH=%s date "$@"
            """;

    /** Some configure scripts test for a recent enough kernel, so the release is a plausible one. */
    private static final String UNAME = """
            want=
            for arg do
              case $arg in
                --all) arg=a ;; --kernel-name) arg=s ;; --nodename) arg=n ;; --kernel-release) arg=r ;;
                --kernel-version) arg=v ;; --machine) arg=m ;; --processor) arg=p ;; --hardware-platform) arg=i ;;
                --operating-system) arg=o ;; --* | -*[!asnrvmpio]*) echo "uname: invalid option $arg" >&2; exit 1 ;;
              esac
              want=$want$arg
            done
            case $want in '') want=s ;; *a*) want=snrvmo ;; esac
            line=
            for field in s=Linux n=localhost r=5.14.0 'v=#1 SMP' m=%1$s p=%1$s i=%1$s o=GNU/Linux; do
              case $want in *"${field%%%%=*}"*) line="$line ${field#*=}" ;; esac
            done
            echo "${line# }"
            """;

    private StandIns() {}

    static void write(Path folder, Platform platform) throws IOException {
        Shell.writeScript(
                folder.resolve("date"), DATE.formatted("" + BundleWriter.EPOCH, String.join(":", Shell.SYSTEM_PATH)));
        Shell.writeScript(folder.resolve("uname"), UNAME.formatted(platform.architecture()));
        Shell.writeScript(folder.resolve("hostname"), "echo localhost\n");
        Shell.writeScript(folder.resolve("whoami"), "echo builder\n");
    }
}
