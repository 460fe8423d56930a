# The functions and modules that recipes call, in the terms of a descriptor. See bases.py.


def _nothing(*given, **named):
    pass


def _same(value):
    return value


# These act on macOS, on Spack's own files, or on what is shown.
maintainers = filter_compiler_wrappers = cache_extra_test_sources = fix_darwin_install_name = _nothing
can_splice = set_install_permissions = _nothing
# The plugin makes long first lines of scripts work by itself.
filter_shebang = _nothing
memoized = _same
unsupported = _unsupported
Prefix = _path
cached_property = property


def on_package_attributes(**wanted):
    def decorate(function):
        def _with_attributes(self, *given):
            if all(getattr(self, name, None) == value for name, value in wanted.items()):
                function(self, *given)

        return _with_attributes

    return decorate


class _Values:
    _shown = "disjoint_sets(...)"

    def __init__(self, groups, default):
        self.groups = [list(group) for group in groups]
        self.default = default
        self.plain = []

    def __iter__(self):
        return [value for group in self.groups for value in group]

    def with_default(self, default):
        self.default = default
        return self

    def with_non_feature_values(self, *values):
        self.plain = self.plain + list(values)
        return self

    def with_error(self, message):
        return self

    def allow_empty_set(self):
        if ["none"] not in self.groups:
            self.groups.append(["none"])
        return self

    def prohibit_empty_set(self):
        self.groups = [group for group in self.groups if group != ["none"]]
        return self


def disjoint_sets(*groups):
    return _Values(groups, "none").allow_empty_set().with_non_feature_values("none")


def any_combination_of(*values):
    return disjoint_sets(values)


def auto_or_any_combination_of(*values):
    return _Values([["auto"], values], "auto").with_non_feature_values("auto")


class _stage:
    source_path = _hole("source")
    path = source_path + "/.."

    @property
    def archive_file(self):
        return _saved_file()


class _Dependent:
    _shown = "the dependent"
    prefix = Prefix(_hole("dependent.prefix"))
    source_path = _hole("dependent.source")
    path = source_path + "/.."

    def __init__(self):
        self.package = self.stage = self


_objects = _hole("build")
make_jobs = _hole("jobs")
spack_cc = _hole("cc")
spack_cxx = _hole("cxx")
spack_fc = spack_f77 = _hole("fc")
dso_suffix = "so"
python_platlib = python_purelib = _hole("prefix") + f"/lib/python{_hole('dep.python.version.major_minor')}/site-packages"


def install_test_root(pkg):
    """Spack keeps sources for its own later tests in the prefix. Here they go away with the build."""
    return _objects + "/test-root"


def bash_completion_path(root):
    return root.share.join("bash-completion").completions


def zsh_completion_path(root):
    return root.share.zsh.join("site-functions")


def fish_completion_path(root):
    return root.share.fish.join("vendor_completions.d")


def is_system_path(path):
    return str(path) in [root + part for root in ("", "/usr", "/usr/local") for part in _SYSTEM_FOLDERS]


_SYSTEM_FOLDERS = ("", "/", "/bin", "/include", "/lib", "/lib64")


def filter_system_paths(paths):
    return [path for path in paths if not is_system_path(path)]


def microarchitecture_flags(spec, language):
    """For other compilers there are none, and the wrappers add the target's."""
    if not (spec.satisfies("%gcc") or spec.satisfies("%clang")):
        return ""
    flag = _target_flag()
    return flag if flag.startswith("-mcpu") else flag + " -mtune=generic"


def host_platform():
    return _host


class _host:
    name = "linux"


class Spec:
    """Of a spec that a recipe makes itself, only the name is known."""

    def __init__(self, text):
        self.name = _re.match(r"[\w-]*", text).group()


def static_to_shared_library(static_lib, arguments=(), version=None, compat_version=None):
    plain = str(static_lib).removesuffix(".a") + ".so"
    known_as = f"{plain}.{compat_version or version}" if compat_version or version else plain
    file = f"{plain}.{version}" if version else known_as
    whole = ["-Wl,--whole-archive", static_lib, "-Wl,--no-whole-archive"]
    Executable(spack_cc)("-shared", "-Wl,-soname," + _os_path.basename(known_as), *whole, *arguments, "-o", file)
    if compat_version or version:
        symlink(_os_path.basename(file), plain)
    if compat_version and version and compat_version != version:
        symlink(_os_path.basename(file), known_as)


def shared_library_suffix(spec):
    return "so"


def static_library_suffix(spec):
    return "a"


def determine_number_of_jobs(**named):
    return make_jobs


class _compiler:
    cc = spack_cc
    cxx = spack_cxx
    fc = f77 = spack_fc
    name = _hole("compiler.name")
    version = Version(_hole("compiler.version"))
    openmp_flag = _hole("compiler.openmp")
    pic_flag = cc_pic_flag = cxx_pic_flag = fc_pic_flag = f77_pic_flag = _hole("compiler.pic")
    rpath_arg = cc_rpath_arg = cxx_rpath_arg = fc_rpath_arg = f77_rpath_arg = "-Wl,-rpath,"
    linker_arg = "-Wl,"
    c99_flag, c11_flag, c17_flag = "-std=c99", "-std=c11", "-std=c17"
    cxx98_flag, cxx11_flag, cxx14_flag = [f"-std=c++{n}" for n in (98, 11, 14)]
    cxx17_flag, cxx20_flag, cxx23_flag = [f"-std=c++{n}" for n in (17, 20, 23)]
    stdcxx_libs = ("-lstdc++",)
    extra_rpaths = []

    def standard_flag(language, standard):
        return f"-std={'c++' if language == 'cxx' else 'c'}{standard}"


def Executable(name):
    return name if _kind(name) == "_Probe" else _command(name)


class _Probe:
    """Stands for the program that determine_version gets, for its output, and for the match and the version in that."""

    words = pattern = None
    has_group = False

    def __call__(self, *words, **options):
        if self.words is not None:
            _unsupported("a second command")
        self.words = words
        return self

    def rstrip(self):
        return self

    strip = rstrip

    def seek(self, pattern):
        if self.pattern is not None:
            _unsupported("a second pattern")
        self.pattern = pattern
        return self

    def group(self, index):
        self.has_group = index == 1
        return self


def _probe(package):
    probe = package.determine_version(_Probe())
    return probe if _kind(probe) == "_Probe" and probe.has_group else None


# A machine that can build has these.
_ALWAYS_THERE = ("sh", "bash", "sed", "ar", "ranlib")


def which(name, *others, required=False):
    if others:
        _unsupported("choosing among the machine's programs")
    return _command(name) if required or name in _ALWAYS_THERE else _sought(name)


def which_string(name, required=False):
    return name if required or name in _ALWAYS_THERE else _sought(name)


make = gmake = _command("make")
cmake, ctest, meson, ninja = [_command(name) for name in ("cmake", "ctest", "meson", "ninja")]
autoreconf, autoconf, automake = [_command(name) for name in ("autoreconf", "autoconf", "automake")]
aclocal, libtoolize, perl = [_command(name) for name in ("aclocal", "libtoolize", "perl")]


def join_path(*parts):
    return _join(*parts)


def mkdirp(*paths, mode=None):
    for path in paths:
        _edit("mkdir", path)


def mkdir(path, mode=None, exist_ok=False):
    _edit("mkdir", path)


def install(src, dest):
    _edit("copy", src, dest)


def install_tree(src, dest, symlinks=True):
    _edit("copy_tree", src, dest)


def symlink(src, dst):
    _edit("symlink", dst, src)


def force_remove(*paths):
    for path in paths:
        _edit("remove", path)


def _remove_tree(path, ignore_errors=False):
    _edit("remove", path)


def move(src, dst):
    _command("mv")(src, dst)


def rename(src, dst):
    _command("mv")("-T", src, dst)


def touch(path):
    _command("touch")(path)


def set_executable(path):
    _command("chmod")("+x", path)


def _chmod(path, mode):
    if _kind(mode) == "int":
        _edit("chmod", path, "".join(str(mode // unit % 8) for unit in (64, 8, 1)))
        return
    if mode.path != path:
        _unsupported("the mode of another file")
    bits = [who + "+" + what for who in "ugo" for what in "rwx"]
    _command("chmod")(",".join(bit for n, bit in enumerate(bits) if mode.more & (256 >> n)), path)


class _Time:
    """A file's time, kept in another file."""

    _shown = "a file's time"

    def __init__(self, path):
        self.path = _absolute(path)
        self.stamp = f"{_stage.path}/time-of-{_split(self.path)[1]}"
        _command("touch")("-r", self.path, self.stamp)


def _utime(path, times):
    _command("touch")("-r", times[1].stamp, path)


class keep_modification_time:
    def __init__(self, *paths):
        self.times = [_Time(path) for path in paths]

    def __exit__(self):
        for time in self.times:
            _utime(time.path, (time, time))


def _write(path, text):
    _edit("write", path, text)


copy, copy_tree, force_symlink, remove, remove_linked_tree = install, install_tree, symlink, force_remove, force_remove


def filter_file(regex, repl, *filenames, string=False, backup=False, ignore_absent=False, encoding=None):
    for name in filenames:
        if not ignore_absent or _exists(name, "file"):
            _filter(name, regex, repl, string)


def find(root, files, recursive=True):
    names = [files] if isinstance(files, str) else files
    if _is_describing():
        return _Found(names, root)
    return [match for name in names for match in _search(_join(_absolute(root), "**" if recursive else "", name), "")]


def dedupe(items):
    return list(set(items))


class FileFilter:
    def __init__(self, *filenames):
        self.filenames = filenames

    def filter(self, regex, repl, string=False, backup=False, ignore_absent=False):
        filter_file(regex, repl, *self.filenames, string=string, ignore_absent=ignore_absent)


class open:
    def __init__(self, file, mode="r", encoding=None):
        if mode not in ("w", "w+", "wt", "a", "a+"):
            _unsupported("reading a file")
        self.name = _absolute(file)
        _edit("write" if mode[0] == "w" else "append", self.name, "")

    def write(self, text):
        _edit("append", self.name, text)

    def writelines(self, lines):
        for line in lines:
            self.write(line)

    __exit__ = close = flush = _nothing


def print(*values, sep=" ", end="\n", file=None, flush=False):
    if file is not None:
        file.write(sep.join(str(value) for value in values) + end)


def _same_kind(files, kind):
    if getattr(files, "_shown", None) != kind._shown:
        _unsupported("adding a dependency's libraries or headers to other files")


class _Found:
    """What find_libraries or find_headers would find."""

    _shown = "FileList"

    def __init__(self, files, root):
        self.files = self.basenames = files
        self.root = root

    @property
    def directories(self):
        return [self.root + "/lib" if str(self.root) == _hole("prefix") else self.root]

    @property
    def headers(self):
        return self

    def __add__(self, other):
        if self.root is None:
            return other
        _same_kind(other, _Found)
        return _Found(self.files + other.files, self.root if self.files else other.root)

    def __bool__(self):
        return bool(self.files)

    def __len__(self):
        return len(self.files)


def find_libraries(libraries, root, shared=True, recursive=False, runtime=True):
    names = [libraries] if isinstance(libraries, str) else libraries
    # With glibc, gettext builds no libintl.
    files = [name + (".so" if shared else ".a") for name in names if name is not "libintl"]
    if not _is_describing() and _library_owner(root):
        return _Libraries([(_library_owner(root), files)])
    _describing("find_libraries")
    return _Found(files, root)


class _OwnLibraries:
    """Those of a package that does not list them. Only their folder is known."""

    _shown = "self.spec.libs"
    directories = [_hole("prefix") + "/lib"]


def find_headers(headers, root, recursive=False):
    _describing("find_headers")
    return _Found([headers], root)


def find_all_headers(root):
    return find_headers("*", root)


def LibraryList(files):
    if not files:
        return _Found([], None)
    if _kind(files) in ("str", "prefix"):
        return _Found([_os_path.basename(files)], _os_path.dirname(files))
    if _kind(files) == "list":
        folders = dedupe([_os_path.dirname(file) for file in files])
        if len(folders) > 1:
            _unsupported("a list of files from several folders")
        return _Found([_os_path.basename(file) for file in files], folders[0])
    return files if _kind(files) in (_Libraries._shown, _Headers._shown) else _Found(files.files, files.root)


HeaderList = LibraryList


def _library_names(files):
    return [_library_name(file) for file in files]


class _Libraries:
    """The libs of dependencies. A part is one's name and its files, or None for those that it exports."""

    _shown = "spec[...].libs"

    def __init__(self, parts):
        self.parts = parts
        self.directories = dedupe([_hole(f"dep.{owner}.libdir") for owner, files in parts])
        self.search_flags = " ".join("-L" + folder for folder in self.directories)

    @property
    def root(self):
        """With files, lets a package export another's libraries as its own."""
        if len(self.parts) > 1:
            _unsupported("exporting the libraries of several packages")
        return self.directories[0]

    @property
    def files(self):
        owner, files = self.parts[0]
        return [_hole(f"dep.{owner}.libraries")] if files is None else files

    @property
    def link_flags(self):
        return self._all("libs.flags", " ", lambda owner, files: ["-l" + name for name in _library_names(files)])

    @property
    def ld_flags(self):
        return self.search_flags + " " + self.link_flags

    @property
    def names(self):
        return _Names(self)

    @property
    def libraries(self):
        return [path for owner, files in self.parts for path in self._paths(owner, files or _libraries_of(owner))]

    def _all(self, form, separator, spell):
        words = []
        for owner, files in self.parts:
            words += [_hole(f"dep.{owner}.{form}")] if files is None else spell(owner, files)
        return separator.join(words)

    def _paths(self, owner, files):
        return [_hole(f"dep.{owner}.libdir") + "/" + file for file in files]

    def joined(self, separator=" "):
        if separator not in (" ", ";"):
            _unsupported("joining libraries with another separator")
        return self._all("libs" if separator == " " else "libs.list", separator, self._paths)

    def __str__(self):
        return self.joined()

    def __getitem__(self, index):
        owner, files = self.parts[0]
        if index != 0:
            _unsupported("a library other than the first")
        return _hole(f"dep.{owner}.libs.first") if files is None else self._paths(owner, files)[0]

    def __add__(self, other):
        _same_kind(other, _Libraries)
        whole = [owner for owner, files in self.parts if files is None]
        return _Libraries(self.parts + [part for part in other.parts if part[1] is not None or part[0] not in whole])


class _Names:
    """The names of such libraries. Only to go through them needs their recipes."""

    _shown = "spec[...].libs.names"

    def __init__(self, libraries):
        self.libraries = libraries

    def __iter__(self):
        parts = self.libraries.parts
        return [name for owner, files in parts for name in _library_names(files or _libraries_of(owner))]

    def joined(self, separator):
        if separator not in (" ", ";"):
            return separator.join(self.__iter__())
        form = "libs.names" if separator == " " else "libs.names.list"
        return self.libraries._all(form, separator, lambda owner, files: _library_names(files))

    def __getitem__(self, index):
        owner, files = self.libraries.parts[0]
        return _hole(f"dep.{owner}.libs.names.first") if index == 0 and files is None else self.__iter__()[index]


def _include_folder(owner):
    folder = _hole(f"dep.{owner}.includedir")
    return f"{folder}/python{_hole('dep.python.version.major_minor')}" if owner == "python" else folder


class _Headers:
    _shown = "spec[...].headers"

    def __init__(self, owners):
        self.owners = owners
        self.directories = [_include_folder(owner) for owner in owners]
        self.include_flags = self.cpp_flags = " ".join("-I" + folder for folder in self.directories)

    files = []

    @property
    def root(self):
        if len(self.owners) > 1:
            _unsupported("exporting the headers of several packages")
        return self.directories[0]

    def __add__(self, other):
        _same_kind(other, _Headers)
        return _Headers(self.owners + other.owners)


class tty:
    debug = info = msg = warn = error = verbose = _nothing

    def die(message, *more):
        _refuse(message)


class _warnings:
    warn = _nothing


class _os_path:
    sep = "/"
    join = join_path
    abspath = realpath = _absolute
    normpath = _same
    getmtime = _Time

    def exists(path):
        return _exists(path, "")

    lexists = exists

    def isfile(path):
        return _exists(path, "file")

    def isdir(path):
        return _exists(path, "directory")

    def islink(path):
        return _exists(path, "link")

    def dirname(path):
        return _split(path)[0]

    def basename(path):
        return _last_name(path)

    split = _split
    isabs = _is_rooted

    def splitext(path):
        found = _re.search(r"(?<=[^/.])\.[^/.]*$", path)
        return (path[: found.start()], found.group()) if found else (path, "")


class _Path:
    _shown = "pathlib.Path"

    def __init__(self, *parts):
        self.text = _join(*parts)

    def __str__(self):
        return self.text

    as_posix = __str__

    def __truediv__(self, part):
        return _Path(self.text, part)

    @property
    def parent(self):
        return _Path(_os_path.dirname(self.text))

    @property
    def name(self):
        return _os_path.basename(self.text)

    def exists(self):
        return _exists(self.text, "")


class _pathlib:
    Path = PurePath = PosixPath = PurePosixPath = _Path


class _Mode:
    """The mode of a file, with permissions to add."""

    _shown = "a file's mode"

    def __init__(self, path, more):
        self.path, self.more = path, more
        self.st_mode = self

    def __or__(self, more):
        return _Mode(self.path, self.more | more)


class _shlex:
    quote = _quote


class _stat:
    S_IRUSR, S_IWUSR, S_IXUSR, S_IRGRP, S_IWGRP, S_IXGRP, S_IROTH, S_IWOTH, S_IXOTH = [256 >> n for n in range(9)]
    S_IREAD, S_IWRITE, S_IEXEC, S_IRWXU = 256, 128, 64, 448


class _os:
    path = _os_path
    sep, pathsep, linesep, curdir, pardir, name = "/", ":", "\n", ".", "..", "posix"
    environ = _build_env
    mkdir = makedirs = mkdir
    remove = unlink = rmdir = force_remove
    symlink, rename, replace, chmod, chdir, utime = symlink, rename, rename, _chmod, _chdir, _utime

    getenv = _build_env.get

    def stat(path):
        return _Mode(path, 0)

    F_OK, R_OK = 0, 4

    def access(path, mode):
        return _exists(path, "")

    def listdir(path="."):
        return _search(_join(path, "*"), "", bare=True)

    def getcwd():
        return _absolute(".")


class _glob:
    def glob(pattern, recursive=False):
        return _search(pattern, "", flat=not recursive)

    iglob = glob


class _itertools:
    def chain(*lists):
        return [item for items in lists for item in items]

    def product(*lists):
        rows = [()]
        for items in lists:
            rows = [row + (item,) for row in rows for item in items]
        return rows


class _Anything:
    """Takes any assignment."""


class _shutil:
    copy = copy2 = copyfile = install
    copytree, move, rmtree = install_tree, move, _remove_tree


class _sys:
    platform = "linux"
    maxsize = 9223372036854775807


class _platform:
    def system():
        return "Linux"

    def machine():
        return _hole("architecture")


class _Match:
    _shown = "re.Match"

    def __init__(self, found):
        self.first, self.last, self.texts = found

    def group(self, index=0):
        return self.texts[index]

    __getitem__ = group

    def groups(self):
        return self.texts[1:]

    def start(self):
        return self.first

    def end(self):
        return self.last


class _Pattern:
    _shown = "re.Pattern"

    def __init__(self, pattern):
        self.pattern = pattern

    def finditer(self, text):
        return [_Match(found) for found in _matches(self.pattern, text, False)]

    def search(self, text):
        if _kind(text) == "_Probe":
            return text.seek(self.pattern)
        for found in self.finditer(text):
            return found

    def match(self, text):
        if _kind(text) == "_Probe":
            return text.seek("^" + self.pattern)
        for found in _matches(self.pattern, text, True):
            return _Match(found)

    def findall(self, text):
        rows = [tuple(each or "" for each in found.groups()) or (found.group(),) for found in self.finditer(text)]
        return [row[0] if len(row) == 1 else row for row in rows]

    def _pieces(self, text, between):
        pieces, done = [], 0
        for found in self.finditer(text):
            pieces += [text[done:found.start()], *between(found)]
            done = found.end()
        return pieces + [text[done:]]

    def split(self, text):
        return self._pieces(text, lambda found: found.groups())

    def sub(self, replacement, text):
        def expand(found):
            escapes = _Pattern(r"\\(.)")
            return escapes._pieces(replacement, lambda escape: [found.group(int(escape.group(1))) or ""])

        return "".join(self._pieces(text, expand))


class _re:
    escape = _escape
    compile = _Pattern

    def search(pattern, text):
        return _Pattern(pattern).search(text)

    def match(pattern, text):
        return _Pattern(pattern).match(text)

    def findall(pattern, text):
        return _Pattern(pattern).findall(text)

    def split(pattern, text):
        return _Pattern(pattern).split(text)

    def sub(pattern, replacement, text):
        return _Pattern(pattern).sub(replacement, text)


env = _build_env
cd, pwd = _chdir, _os.getcwd
