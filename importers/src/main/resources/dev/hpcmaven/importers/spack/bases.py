# What recipes inherit, in the terms of a descriptor. The importer's own interpreter runs each
# definition when it is first needed; no Python does.
# Names that begin with _ and are not defined here come from Primitives.java.


class PackageBase:
    parallel = True
    run_tests = False
    sanity_check_is_file = []
    sanity_check_is_dir = []
    stage = _stage()
    compiler = _compiler
    module = _module
    package_dir = _own_folder

    def __init__(self, spec):
        pass

    @property
    def rpath(self):
        linked = self.spec.dependencies(deptype="link")
        return [self.prefix.lib, self.prefix.lib64] + [each.libs.directories[0] for each in linked]

    @property
    def rpath_args(self):
        return " ".join("-Wl,-rpath," + folder for folder in self.rpath)

    @property
    def metadata_dir(self):
        return self.prefix.join(".spack")

    @property
    def version(self):
        return self.spec.version

    @property
    def home(self):
        return self.prefix

    @property
    def command(self):
        return Executable(self.prefix.bin.join(self.name))

    def __getitem__(self, name):
        return self.spec[name]

    def url_for_version(self, version):
        return _urls(version)[0]

    def patch(self):
        pass

    def flag_handler(self, name, flags):
        return (flags, None, None)

    def setup_build_environment(self, env):
        pass

    def setup_run_environment(self, env):
        pass

    def setup_dependent_build_environment(self, env, dependent):
        pass

    def setup_dependent_run_environment(self, env, dependent):
        pass

    def cache_extra_test_sources(self, files):
        pass

    def define(self, name, value):
        return _define(name, value)

    def define_from_variant(self, name, variant=None):
        variant = variant or name.lower()
        return _define(name, self.spec.variants[variant].value) if variant in self.spec.variants else ""

    def with_or_without(self, name, activation_value=None, variant=None):
        return self._switches("with", "without", name, activation_value, variant or name)

    def enable_or_disable(self, name, activation_value=None, variant=None):
        return self._switches("enable", "disable", name, activation_value, variant or name)

    def _switches(self, on, off, name, detail, variant):
        words = []
        if variant in self.spec.variants:
            for feature, active in _features(variant, name):
                own = getattr(self, f"{on}_or_{off}_{feature}", None)
                if own is not None:
                    words.append(own(active))
                elif not active:
                    words.append(f"--{off}-{feature}")
                else:
                    text = self.spec[feature].prefix if detail == "prefix" else detail and detail(feature)
                    words.append(f"--{on}-{feature}={text}" if text else f"--{on}-{feature}")
        return words

    def _handle_flags(self):
        self._flags = {}
        for kind in ["cflags", "cxxflags", "fflags", "cppflags", "ldflags", "ldlibs"]:
            wrapped, exported, passed = self.pkg.flag_handler(kind, [])
            for flag in wrapped or []:
                _flag(kind, flag)
            for flag in exported or []:
                _build_env.append_flags(kind.upper(), flag)
            self._flags[kind] = list(passed or [])

    def _flag_words(self, templates):
        words = []
        for template, kinds in templates:
            flags = [flag for kind in kinds for flag in self._flags.get(kind, [])]
            if flags:
                words.append(template + " ".join(flags))
        return words


def inject_flags(*given):
    return (given[-1], None, None)


def env_flags(*given):
    return (None, given[-1], None)


def build_system_flags(*given):
    return (None, None, given[-1])


class Builder:
    phases = ["install"]
    build_targets = []
    install_targets = ["install"]
    inject_flags = inject_flags
    env_flags = env_flags
    build_system_flags = build_system_flags
    build_time_test_callbacks = install_time_test_callbacks = []

    def _run_tests(self):
        for name in list(self.build_time_test_callbacks) + list(self.install_time_test_callbacks):
            getattr(self, name)()

    def _if_make_target_execute(self, *targets):
        script = 'for t; do make -n "$t" 2>&1 | grep -q "make target .$t..  Stop" || make "$t"; done'
        Executable("sh")("-ec", script, "sh", *targets)

    def _if_ninja_target_execute(self, target):
        Executable("sh")("-ec", 'if ninja -t query "$0" >/dev/null 2>&1; then ninja "$0"; fi', target)

    @property
    def build_directory(self):
        return self.stage.source_path

    def build(self, *given):
        _standard("build", self.build_directory, ["make"], self.build_targets)


class GenericBuilder(Builder):
    pass


class BundleBuilder(Builder):
    def install(self, *given):
        _write(self.prefix.share.join(self.name + ".bundle"), "")


class MakefileBuilder(Builder):
    phases = ["edit", "build", "install"]
    build_time_test_callbacks = ["check"]
    install_time_test_callbacks = ["installcheck"]

    def edit(self, *given):
        pass

    def check(self):
        with working_dir(self.build_directory):
            self._if_make_target_execute("test", "check")

    def installcheck(self):
        with working_dir(self.build_directory):
            self._if_make_target_execute("installcheck")

    def install(self, *given):
        _standard("install", self.build_directory, ["make"], self.install_targets)


class AutotoolsBuilder(MakefileBuilder):
    phases = ["autoreconf", "configure", "build", "install"]
    configure_directory = _stage.source_path
    force_autoreconf = False
    autoreconf_extra_args = []
    # ACLOCAL_PATH names the dependencies' macros.
    autoreconf_search_path_args = []
    install_libtool_archives = False

    @property
    def build_directory(self):
        return self.configure_directory

    @property
    def configure_abs_path(self):
        return _from_source(self.configure_directory) + "/configure"

    def configure_args(self):
        return []

    @run_before("autoreconf")
    def _remove_script(self):
        if self.force_autoreconf:
            force_remove(self.configure_abs_path)

    def autoreconf(self, *given):
        with working_dir(self.configure_directory):
            if self.force_autoreconf:
                autoreconf("-ivf", *self.autoreconf_extra_args)
            elif _declares("autoconf") and _declares("automake") and _declares("libtool"):
                sh = Executable("sh")
                sh("-c", 'test -e configure || autoreconf -ivf "$@"', "sh", *self.autoreconf_extra_args)

    def configure(self, *given):
        flags = self._flag_words(
            [(kind.upper() + "=", [kind]) for kind in ["cflags", "cxxflags", "fflags", "cppflags", "ldflags"]]
            + [("LIBS=", ["ldlibs"]), ("FCFLAGS=", ["fflags"])]
        )
        script = [self.configure_abs_path, "--prefix=" + self.prefix]
        _standard("configure", self.build_directory, script, flags + list(self.configure_args()))

    @run_after("install")
    def _remove_archives(self):
        if not self.install_libtool_archives:
            force_remove(self.prefix + "/**/*.la")


class CMakeBuilder(MakefileBuilder):
    phases = ["cmake", "build", "install"]
    root_cmakelists_dir = _stage.source_path
    build_directory = _objects
    build_dirname = "objects"
    define = staticmethod(_define)
    install_time_test_callbacks = []

    @property
    def generator(self):
        return "Ninja" if self.spec.satisfies("generator=ninja") else "Unix Makefiles"

    @property
    def std_cmake_args(self):
        return CMakeBuilder.std_args(self, self.generator)

    @staticmethod
    def std_args(pkg, generator=None):
        kind = pkg.spec.variants["build_type"].value if "build_type" in pkg.spec.variants else "RelWithDebInfo"
        return [
            "-G" + (generator or "Unix Makefiles"),
            "-DCMAKE_INSTALL_PREFIX=" + pkg.prefix,
            "-DCMAKE_INSTALL_LIBDIR=lib",
            "-DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON",
            "-DCMAKE_BUILD_TYPE=" + kind,
        ]

    @staticmethod
    def define_cuda_architectures(pkg):
        return pkg.define_from_variant("CMAKE_CUDA_ARCHITECTURES", "cuda_arch")

    @staticmethod
    def define_hip_architectures(pkg):
        return pkg.define_from_variant("CMAKE_HIP_ARCHITECTURES", "amdgpu_target")

    def cmake_args(self):
        return []

    def _first_args(self):
        return []

    def check(self):
        with working_dir(self.build_directory):
            if self.generator == "Ninja":
                self._if_ninja_target_execute("test")
                self._if_ninja_target_execute("check")
            else:
                self._if_make_target_execute("test", "check")

    def cmake(self, *given):
        own = self._first_args() + ["-DCMAKE_BUILD_TYPE=" + self.spec.variants["build_type"].value]
        if self.spec.satisfies("+ipo"):
            own.append("-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON")
        languages = [("C", "cflags"), ("CXX", "cxxflags"), ("Fortran", "fflags")]
        own += self._flag_words(
            [(f"-DCMAKE_{language}_FLAGS=", [kind, "cppflags"]) for language, kind in languages]
            + [(f"-DCMAKE_{output}_LINKER_FLAGS=", ["ldflags"]) for output in ["EXE", "MODULE", "SHARED"]]
            + [(f"-DCMAKE_{language}_STANDARD_LIBRARIES=", ["ldlibs"]) for language, kind in languages]
        )
        command = ["cmake", _from_source(self.root_cmakelists_dir), *self.std_cmake_args]
        _standard("configure", self.build_directory, command, own + list(self.cmake_args()))

    def build(self, *given):
        _standard("build", self.build_directory, ["ninja" if self.generator == "Ninja" else "make"], self.build_targets)

    def install(self, *given):
        tool = "ninja" if self.generator == "Ninja" else "make"
        _standard("install", self.build_directory, [tool], self.install_targets)


def _cache_entry(kind):
    def entry(name, value, comment="", force=False):
        shown = ("ON" if value else "OFF") if kind == "BOOL" else f'"{value}"'
        return f'set({name} {shown} CACHE {kind} "{comment}"{" FORCE" if force else ""})\n'

    return entry


cmake_cache_option, cmake_cache_string = _cache_entry("BOOL"), _cache_entry("STRING")
cmake_cache_path, cmake_cache_filepath = _cache_entry("PATH"), _cache_entry("FILEPATH")


class CachedCMakeBuilder(CMakeBuilder):
    """Configures from a file of settings. A build's variables give CMake the compilers and the search path."""

    phases = ["initconfig", "cmake", "build", "install"]

    # Recipes name the file for the host that builds, which no bundle may depend on.
    @property
    def cache_path(self):
        return f"{self.stage.source_path}/{self.name}-initial-cache.cmake"

    def define_cmake_cache_from_variant(self, cmake_var, variant=None, comment=""):
        variant = variant or cmake_var.lower()
        if variant not in self.spec.variants:
            return ""
        value = self.spec.variants[variant].value
        if _variant_type(variant) == "switch":
            return cmake_cache_option(cmake_var, value, comment)
        return cmake_cache_string(cmake_var, ";".join(value) if _variant_type(variant) == "multi" else value, comment)

    def initconfig_package_entries(self):
        return []

    std_initconfig_entries = initconfig_compiler_entries = initconfig_package_entries

    def initconfig_mpi_entries(self):
        if "^mpi" not in self.spec:
            return []
        mpi = self.spec["mpi"]
        return [
            cmake_cache_path("MPI_C_COMPILER", mpi.mpicc),
            cmake_cache_path("MPI_CXX_COMPILER", mpi.mpicxx),
            cmake_cache_path("MPI_Fortran_COMPILER", mpi.mpifc) if _declares("fortran") else "",
        ]

    def initconfig_hardware_entries(self):
        entries = []
        if _declares("cuda"):
            cuda = self.spec["cuda"].prefix
            entries += [cmake_cache_path(name, cuda) for name in ("CUDAToolkit_ROOT", "CUDA_TOOLKIT_ROOT_DIR")]
            entries.append(cmake_cache_path("CMAKE_CUDA_COMPILER", cuda.bin.nvcc))
            entries.append(cmake_cache_path("CMAKE_CUDA_HOST_COMPILER", spack_cxx))
        if "+rocm" in self.spec:
            entries += [cmake_cache_path(name, self.spec["hip"].prefix) for name in ("ROCM_PATH", "HIP_ROOT_DIR")]
            targets = ";".join(self.spec.variants["amdgpu_target"].value)
            entries += [cmake_cache_string(name, targets) for name in ("AMDGPU_TARGETS", "GPU_TARGETS")]
        return entries

    def initconfig(self, *given):
        with open(self.cache_path, "w") as file:
            for part in ("std_initconfig", "initconfig_compiler", "initconfig_mpi", "initconfig_hardware", "initconfig_package"):
                for entry in getattr(self, part + "_entries")():
                    file.write(entry + "\n")

    def _first_args(self):
        return ["-C", self.cache_path]

    @run_after("install")
    def install_cmake_cache(self):
        install(self.cache_path, self.prefix.share.cmake + "/")


class MesonBuilder(Builder):
    phases = ["meson", "build", "install"]
    root_mesonlists_dir = _stage.source_path
    build_directory = _objects
    build_dirname = "objects"
    build_time_test_callbacks = ["check"]

    def meson_args(self):
        return []

    def check(self):
        with working_dir(self.build_directory):
            self._if_ninja_target_execute("test")

    def meson(self, *given):
        own = ["--buildtype=" + self.spec.variants["buildtype"].value]
        if self.spec.satisfies("+strip"):
            own.append("-Dstrip=true")
        if self.spec.satisfies("default_library=static"):
            own.append("-Ddefault_library=" + ("both" if self.spec.satisfies("default_library=shared") else "static"))
        else:
            own.append("-Ddefault_library=shared")
        command = ["meson", "setup", _from_source(self.root_mesonlists_dir), "--prefix=" + self.prefix, "--libdir=lib"]
        _standard("configure", self.build_directory, command, own + list(self.meson_args()))

    def build(self, *given):
        _standard("build", self.build_directory, ["ninja"], self.build_targets)

    def install(self, *given):
        if self.install_targets == ["install"]:
            _standard("install", self.build_directory, ["ninja", "install"], [])
        else:
            with working_dir(self.build_directory):
                ninja(*self.install_targets)


def _settings(table):
    words = []
    for key, value in table.items():
        words += [f"{key}={each}" for each in (_settings(value) if isinstance(value, dict) else [value])]
    return words


class PythonPipBuilder(Builder):
    def __init__(self, pkg):
        self.pkg, self.spec, self.stage, self.prefix = pkg, pkg.spec, pkg.stage, pkg.prefix

    @staticmethod
    def std_args(pkg):
        return [_pip_install]

    def config_settings(self, spec, prefix):
        return {}

    def install_options(self, spec, prefix):
        return []

    global_options = install_options

    def install(self, *given):
        if self.install_options(self.spec, self.prefix):
            _unsupported("an option for setup.py install")
        words = _settings(self.config_settings(self.spec, self.prefix))
        words += ["--global-option=" + option for option in self.global_options(self.spec, self.prefix)]
        _standard("install", self.build_directory, [_hole("installer.python")], words)


class RBuilder(Builder):
    def configure_args(self):
        return []

    configure_vars = configure_args

    def install(self, *given):
        lists = [("--configure-args=", self.configure_args()), ("--configure-vars=", self.configure_vars())]
        _standard("install", ".", [_hole("installer.r")], [option + " ".join(words) for option, words in lists if words])


class PerlBuilder(Builder):
    phases = ["configure", "build", "install"]

    def configure_args(self):
        return []

    def configure(self, *given):
        _standard("configure", ".", ["perl"], self.configure_args())

    def build(self, *given):
        _standard("build", ".", ["perl"], [])

    def install(self, *given):
        _standard("install", ".", ["perl"], [])


class Package(PackageBase):
    build_system("generic")


class BundlePackage(PackageBase):
    build_system("bundle")
    has_code = False


class MakefilePackage(PackageBase):
    build_system("makefile")
    depends_on("gmake", type="build", when="build_system=makefile")


class AutotoolsPackage(PackageBase):
    build_system("autotools")


class CMakePackage(PackageBase):
    build_system("cmake")
    generator("make")
    with when("build_system=cmake"):
        variant("build_type", default="Release", values=("Debug", "Release", "RelWithDebInfo", "MinSizeRel"))
        variant("ipo", default=False, _if_mentioned=True)


class CachedCMakePackage(CMakePackage):
    CMakeBuilder = CachedCMakeBuilder
    depends_on("c", type="build")
    depends_on("cxx", type="build")


class MesonPackage(PackageBase):
    build_system("meson")
    with when("build_system=meson"):
        variant("buildtype", default="release", values=("plain", "debug", "debugoptimized", "release", "minsize"))
        variant("default_library", default="shared", values=("shared", "static"), multi=True)
        variant("strip", default=False)
        depends_on("pkgconfig", type="build")


class CudaPackage(PackageBase):
    cuda_arch_values = tuple(
        "10 11 12 13 20 21 30 32 35 37 50 52 53 60 61 62 70 72 75 80 86 87 89 90 90a 100 100a 100f 101 101a 101f "
        "103 103a 103f 110 110a 110f 120 120a 120f 121 121a 121f".split()
    )
    _gpu("cuda")
    variant("cuda", default=False, _implied=True)
    variant("cuda_arch", values=any_combination_of(*cuda_arch_values), when="+cuda", _implied=True)

    @staticmethod
    def cuda_flags(architectures):
        option = "--generate-code arch=compute_{0},code="
        return [(option + "sm_{0} " + option + "compute_{0}").format(each) for each in architectures]


class ROCmPackage(PackageBase):
    amdgpu_targets = tuple(
        "gfx" + each
        for each in "701 801 802 803 900 900:xnack- 902 904 906 906:xnack- 908 908:xnack- 909 90a 90a:xnack- "
        "90a:xnack+ 90c 940 941 942 950 1010 1011 1012 1013 1030 1031 1032 1033 1034 1035 1036 1100 1101 1102 1103 "
        "1150 1151 1152 1153 1200 1201".split()
    )
    _gpu("rocm")
    variant("rocm", default=False, _implied=True)
    variant("amdgpu_target", values=any_combination_of(*amdgpu_targets), when="+rocm", _implied=True)

    @staticmethod
    def hip_flags(architectures):
        return "--amdgpu-target=" + ",".join(architectures)


class GNUMirrorPackage(PackageBase):
    urls = property(lambda self: ["mirror://gnu/" + self.gnu_mirror_path])


class XorgPackage(PackageBase):
    urls = property(lambda self: ["mirror://xorg/" + self.xorg_mirror_path])


class SourceforgePackage(PackageBase):
    urls = property(lambda self: ["mirror://sourceforge/" + self.sourceforge_mirror_path])


class SourcewarePackage(PackageBase):
    urls = property(lambda self: ["https://sourceware.org/pub/" + self.sourceware_mirror_path])


class PythonPackage(PackageBase):
    build_system("python_pip")
    with when("build_system=python_pip"):
        extends("python")
        # No pip is run, but setuptools before 70.1 needs this to make a wheel.
        depends_on("py-wheel", type="build")

    @property
    def url(self):
        return f"mirror://pypi/packages/source/{self.pypi[0]}/{self.pypi}" if getattr(self, "pypi", None) else None


class RPackage(PackageBase):
    build_system("r")
    extends("r")

    @property
    def urls(self):
        if not getattr(self, "cran", None):
            return None
        file = f"{self.cran}_{self.version}.tar.gz"
        return [f"mirror://cran/src/contrib/{file}", f"mirror://cran/src/contrib/Archive/{self.cran}/{file}"]

    @property
    def git(self):
        return "https://git.bioconductor.org/packages/" + self.bioc if getattr(self, "bioc", None) else None


class PerlPackage(PackageBase):
    build_system("perl")
    with when("build_system=perl"):
        extends("perl")


# Of the following, the directives come across and the build is a leftover.


def _language_package(system, *needs, extending=None):
    class Base(PackageBase):
        build_system(system)
        with when("build_system=" + system):
            for need in needs:
                depends_on(need, type="build")
            if extending:
                extends(extending)

    return Base


class AspellDictPackage(AutotoolsPackage):
    extends("aspell")
    _leftover("the build of an Aspell dictionary")


GoPackage = _language_package("go", "go")
CargoPackage = _language_package("cargo", "rust")
MavenPackage = _language_package("maven", "java", "maven")
RubyPackage = _language_package("ruby", extending="ruby")
OctavePackage = _language_package("octave", extending="octave")
RacketPackage = _language_package("racket", extending="racket")
LuaPackage = _language_package("lua", "lua-lang")
QMakePackage = _language_package("qmake", "qmake", "gmake")
SConsPackage = _language_package("scons", "scons")
WafPackage = _language_package("waf", "python@2.5:")
SIPPackage = _language_package("sip", "py-sip", "gmake", extending="python")
NMakePackage = _language_package("nmake")
MSBuildPackage = _language_package("msbuild")
IntelOneApiPackage = IntelOneApiLibraryPackage = IntelOneApiLibraryPackageWithSdk = _language_package("oneapi")
PythonExtension = ROCmLibrary = CompilerPackage = PackageBase
BaseBuilder = BuilderWithDefaults = Builder
