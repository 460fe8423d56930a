package dev.hpcmaven.bundles.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.Objects.requireNonNull;

import dev.hpcmaven.bundles.toolchain.Root;
import dev.hpcmaven.lockfile.StackException;
import dev.hpcmaven.lockfile.descriptor.Step;
import dev.hpcmaven.mirrors.files.AtomicFiles;
import dev.hpcmaven.mirrors.files.FileTrees;
import dev.hpcmaven.mirrors.files.RawPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Carries out a descriptor's file edits. They work on bytes, and change only the build's own folders. */
final class Edits {
    private final Path source;
    private final List<Path> writable;

    Edits(Path source, List<Path> writable) {
        this.source = source;
        this.writable = writable;
    }

    /** Throws a {@link StackException} if an edit other than a filter finds nothing to do, since that means the source has changed. */
    void apply(Step.EditKind kind, List<String> operands) throws IOException {
        String path = operands.get(0);
        switch (kind) {
            case REPLACE ->
                replace(
                        path,
                        Pattern.quote(operands.get(1)),
                        Matcher.quoteReplacement(operands.get(2)),
                        operands.get(1));
            case REPLACE_REGEX -> replace(path, operands.get(1), operands.get(2), operands.get(1));
            case FILTER -> filter(path, Pattern.quote(operands.get(1)), Matcher.quoteReplacement(operands.get(2)));
            case FILTER_REGEX -> filter(path, operands.get(1), operands.get(2));
            case MKDIR -> {
                if (!Files.isDirectory(resolve(path))) {
                    FileTrees.createDirectories(own(resolve(path)));
                }
            }
            case WRITE, APPEND ->
                write(resolve(path), kind == Step.EditKind.APPEND, RawPaths.fromText(operands.get(1)));
            case COPY -> {
                boolean into = operands.get(1).endsWith("/") || isPattern(path);
                for (Path from : existing(path)) {
                    Path to = resolve(operands.get(1));
                    copy(from, into ? to.resolve(requireNonNull(from.getFileName())) : to);
                }
            }
            case SYMLINK -> Root.link(own(resolve(path)), RawPaths.of(RawPaths.fromText(operands.get(1))));
            case REMOVE -> {
                for (Path file : matches(path)) {
                    FileTrees.delete(own(file));
                }
            }
            case CHMOD -> {
                for (Path file : existing(path)) {
                    Files.setAttribute(own(file.toRealPath()), "unix:mode", Integer.parseInt(operands.get(1), 8));
                }
            }
        }
    }

    private void replace(String path, String regex, String replacement, String shown) throws IOException {
        boolean found = false;
        for (Path file : existing(path)) {
            if (Files.isRegularFile(file)) {
                Path real = own(file.toRealPath());
                try {
                    Matcher match = Pattern.compile(RawPaths.fromText(regex), Pattern.MULTILINE | Pattern.UNIX_LINES)
                            .matcher(Files.readString(real, ISO_8859_1));
                    if (match.find()) {
                        found = true;
                        rewrite(real, match.replaceAll(RawPaths.fromText(replacement)));
                    }
                } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                    throw new StackException("cannot replace \"" + shown + "\": " + e.getMessage());
                }
            }
        }
        if (!found) {
            throw new StackException("\"" + shown + "\" does not occur in " + path + ".");
        }
    }

    /** As sed does: each line on its own, and nothing need match. */
    private void filter(String path, String regex, String replacement) throws IOException {
        for (Path file : isPattern(path) ? matches(path) : existing(path)) {
            if (Files.isRegularFile(file)) {
                Path real = own(file.toRealPath());
                String before = Files.readString(real, ISO_8859_1);
                StringBuilder after = new StringBuilder();
                try {
                    Matcher match = Pattern.compile(RawPaths.fromText(regex), Pattern.UNIX_LINES)
                            .matcher("");
                    Pattern.compile("(?<=\n)")
                            .splitAsStream(before)
                            .forEach(
                                    line -> after.append(match.reset(line).replaceAll(RawPaths.fromText(replacement))));
                } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                    throw new StackException("cannot replace \"" + regex + "\": " + e.getMessage());
                }
                if (!before.contentEquals(after)) {
                    rewrite(real, after.toString());
                }
            }
        }
    }

    private void write(Path file, boolean append, String bytes) throws IOException {
        if (Files.exists(file)) {
            Path real = own(file.toRealPath());
            rewrite(real, (append ? Files.readString(real, ISO_8859_1) : "") + bytes);
        } else {
            AtomicFiles.write(
                    own(file),
                    copy -> Files.setAttribute(Files.writeString(copy, bytes, ISO_8859_1), "unix:mode", 0644));
        }
    }

    /** A rename also replaces a file that is read-only. */
    private static void rewrite(Path file, String bytes) throws IOException {
        AtomicFiles.write(file, copy -> {
            Files.writeString(copy, bytes, ISO_8859_1);
            Files.setPosixFilePermissions(copy, Files.getPosixFilePermissions(file));
        });
    }

    private void copy(Path from, Path to) throws IOException {
        if (to.startsWith(from)) {
            throw new StackException("cannot copy " + from + " into itself.");
        }
        if (Files.isDirectory(from, NOFOLLOW_LINKS)) {
            FileTrees.createDirectories(own(to));
            for (Path child : FileTrees.children(from)) {
                copy(child, to.resolve(requireNonNull(child.getFileName())));
            }
        } else if (Files.isDirectory(to, NOFOLLOW_LINKS)) {
            copy(from, to.resolve(requireNonNull(from.getFileName())));
        } else {
            AtomicFiles.write(
                    own(to), copy -> Files.copy(from, copy, NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES));
        }
    }

    private List<Path> existing(String path) throws IOException {
        List<Path> files = matches(path);
        if (files.isEmpty()) {
            throw new StackException("there is no file " + path + ".");
        }
        return files;
    }

    private List<Path> matches(String path) throws IOException {
        return new FilePattern(source, path).matches();
    }

    private boolean isPattern(String path) {
        return new FilePattern(source, path).hasWildcard();
    }

    private Path resolve(String path) {
        return source.resolve(RawPaths.of(RawPaths.fromText(path))).normalize();
    }

    /** Returns {@code path} if it, and the folder that it really lies in, belong to this build. */
    Path own(Path path) throws IOException {
        Path ancestor = writable.contains(path) ? path : requireNonNull(path.getParent());
        while (!Files.exists(ancestor)) {
            ancestor = requireNonNull(ancestor.getParent());
        }
        if (writable.stream().noneMatch(ancestor.toRealPath()::startsWith)) {
            throw new StackException(path + " is outside this package's source and prefix.");
        }
        return path;
    }
}
