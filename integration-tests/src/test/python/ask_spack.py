"""Compares the builds that SpackProof has drawn with Spack's. Usage: spack python ask_spack.py FOLDER

Each graph becomes a concrete spec as it is, so the solvers are not compared. Nothing is fetched or built: the packages'
folders are empty, a search for libraries finds what it names, and a command is only noted.
"""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import traceback
import types

import spack.build_environment
import spack.builder
import spack.config
import spack.deptypes as dt
import spack.fetch_strategy
import spack.llnl.util.filesystem as fs
import spack.mirrors.layout
import spack.package
import spack.repo
import spack.spec
import spack.util.executable
import spack.util.hash
import spack.variant
from spack.context import Context

FOLDER = sys.argv[1]
ROOT = os.path.join(FOLDER, "ROOT")
LANGUAGES = {"c": "gcc/bin/gcc", "cxx": "gcc/bin/g++", "fortran": "gcc/bin/gfortran"}
THEIR_NAMES = {"make": "gmake", "intel-mpi": "intel-oneapi-mpi"}
OUR_NAMES = {"gmake": "make", "pkgconfig": "pkg-config", "intel-oneapi-mpi": "intel-mpi"}

# The differences that docs/importing-spack.md lists: what only Spack needs, and the tools of build systems.
NOT_IMPORTED = {"py-pip", "python-venv", "gnuconfig", "compiler-wrapper", *LANGUAGES}
TOOLS = {"make", "cmake", "ninja", "meson", "pkg-config"}
STANDARD = re.compile(
    r"-DCMAKE_\w*(TYPE|FLAGS|LIBRARIES|OPTIMIZATION)=|\w*FLAGS=|LIBS=|-C$|.*initial-cache|--buildtype|-Dstrip|-Ddefault_l"
)
ARGUMENTS = {"cmake": "cmake_args", "autotools": "configure_args", "meson": "meson_args"}
SPELLINGS = [
    (r"/bin/python3\.12", "/bin/python3"),
    (r"/bin/mpic\+\+", "/bin/mpicxx"),
    (r"/bin/mpif(90|77)", "/bin/mpifort"),
    (r"/ROOT/gcc/bin/gcc", "/ROOT/cc"),
    (r"/ROOT/gcc/bin/g\+\+", "/ROOT/cxx"),
    (r"/ROOT/gcc/bin/gfortran", "/ROOT/fc"),
    (r"/ROOT/source/spack-build\b[\w-]*", "/ROOT/build"),
    (r"/ROOT/source/[\w.-]+-ascent-\w+\.cmake", "/ROOT/source/ascent-host-config.cmake"),
    (r"^-D(prefix|libdir|buildtype)=", r"--\1="),
]
EDITS = "filter_file install install_tree copy copy_tree symlink force_symlink force_remove set_executable touch mkdir".split()

# What GCC and Spack's LLVM print, and files that dependents look for.
ANSWERS = {("-print-file-name=libgcc.a",): f"{ROOT}/gcc/lib/libgcc.a", ("--has-rtti",): "YES"}
INSTALLED = {
    "libelf": ["include/libelf/libelf.h"],
    "mfem": ["share/mfem/config.mk"],
    "python": ["bin/python3.12", "lib/libpython3.12.so"],
    "r": ["bin/R"],
}

noted = []


class SortedSet(set):
    """Python's order changes from run to run."""

    def __iter__(self):
        return iter(sorted(super().__iter__(), key=str))


def note(executable, *words, **options):
    if options.get("output") is not str:
        noted.append([*executable.exe, *map(str, words)])
        return None
    if "python-venv" in executable.path:
        return f"{ROOT}/python-venv/lib/python3.12/site-packages"
    if "python" in executable.name:
        # Python's recipe has the other answers.
        return json.dumps({"platlib": f"{ROOT}/python/lib/python3.12/site-packages"})
    return ANSWERS.get(words[:1], "")


def find_libraries(names, root, shared=True, **options):
    names = [names] if isinstance(names, str) else names
    folder = root if re.search("/lib(64)?$", str(root)) else os.path.join(root, "lib")
    ending = ".so" if shared else ".a"
    found = [name for name in names if name.startswith("lib")] or names
    return fs.LibraryList([os.path.join(folder, name + ending) for name in found if name != "libintl"])


def find_headers(names, root, search=fs.find_headers, **options):
    folder = root if "/include" in str(root) else os.path.join(root, "include")
    return search(names, root, **options) or fs.HeaderList([os.path.join(folder, "any.h")])


@contextlib.contextmanager
def working_dir(folder, **options):
    before = os.getcwd()
    os.makedirs(folder, exist_ok=True)
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


def which(name, *others, path=None, required=False, **options):
    """The machine has what a recipe cannot do without, and nothing else."""
    name = os.path.join(path, name) if isinstance(path, str) else name
    is_there = required or "/" in str(name) or name in ("sh", "bash", "sed", "ar", "ranlib", "cmake", "make")
    return spack.util.executable.Executable(str(name)) if is_there else None


def refuse(*words, **options):
    raise OSError("no program is run")


def pretend():
    spack.util.executable.Executable.__call__ = note
    spack.build_environment.MakeExecutable.__call__ = note
    spack.config.determine_number_of_jobs = lambda **options: 7
    subprocess.Popen = os.system = refuse
    stand_ins = {"find_libraries": find_libraries, "find_headers": find_headers, "working_dir": working_dir}
    stand_ins.update({name: lambda *words, **options: None for name in EDITS})
    stand_ins["which"] = which
    fs.FileFilter.filter = shutil.copy = lambda *words, **options: None
    for module in (fs, spack.package):
        for name, function in stand_ins.items():
            if hasattr(module, name):
                setattr(module, name, function)


def node_of(name, version, variants, external):
    name = THEIR_NAMES.get(name, name)
    recipe = spack.repo.PATH.get_pkg_class(name)
    version = version or max(it for it in recipe.versions if not it.isdevelop())
    spec = spack.spec.Spec(f"{name}@={version} arch=linux-debian12-x86_64_v3")
    spec.namespace = recipe.namespace
    for kind in spack.spec.FlagMap.valid_compiler_flags():
        spec.compiler_flags[kind] = []
    # A variant's condition may name one that comes later.
    for _ in range(3):
        for variant in recipe.variant_names():
            for when, definition in reversed(recipe.variant_definitions(variant)):
                if variant not in spec.variants and (variant in variants or spec.satisfies(when)):
                    values = [{"true": True, "false": False}.get(it, it) for it in variants.get(variant, [])]
                    if values:
                        spec.variants[variant] = definition.make_variant(*values)
                    elif variant == "build_system":
                        spec.variants[variant] = definition.make_variant(build_system(spec, definition))
                    else:
                        spec.variants[variant] = definition.make_default()
    prefix = os.path.join(ROOT, OUR_NAMES.get(name, name))
    for folder in ("bin", "include", "lib"):
        os.makedirs(os.path.join(prefix, folder), exist_ok=True)
    for file in (f"bin/{name}", *INSTALLED.get(name, [])):
        os.makedirs(os.path.dirname(os.path.join(prefix, file)), exist_ok=True)
        os.close(os.open(os.path.join(prefix, file), os.O_CREAT, 0o755))
    spec.set_prefix(prefix)
    return spec


def build_system(spec, definition):
    allowed = [getattr(it, "value", it) for it in definition.values if spec.satisfies(getattr(it, "when", None) or "")]
    return definition.default if definition.default in allowed else allowed[0]


def spec_of(build):
    specs = [node_of(it["name"], it["version"], it["variants"], it["external"]) for it in build["nodes"]]
    gcc = node_of("gcc", "12.2.0", {"languages": ["c", "c++", "fortran"]}, True)
    gcc.external_path = os.path.join(ROOT, "gcc")
    gcc.extra_attributes = {"compilers": {language: f"{ROOT}/{key}" for language, key in LANGUAGES.items()}}
    for spec, node in zip(specs, build["nodes"]):
        for link in node["links"]:
            virtuals = link["virtuals"] + ["pkgconfig"] * (specs[link["to"]].name == "pkg-config")
            kinds = dt.canonicalize([kind.lower() for kind in link["types"]])
            spec.add_dependency_edge(specs[link["to"]], depflag=kinds, virtuals=tuple(virtuals), direct=True)
        if spec.name != "gcc" and not spec.dependencies("gcc"):
            asked = spack.repo.PATH.get_pkg_class(spec.name).dependencies.items()
            languages = {name for when, needs in asked for name in needs if name in LANGUAGES and spec.satisfies(when)}
            if languages:
                spec.add_dependency_edge(gcc, depflag=dt.BUILD, virtuals=tuple(languages), direct=True)
    root = specs[build["root"]]
    for spec in [*specs, gcc]:
        spec._mark_concrete()
    for spec in root.traverse():
        spec._hash = spack.util.hash.b32_hash(spec.name)
    return root


def dependencies(spec, build):
    node = build["nodes"][build["root"]]
    ours = {}
    for link in node["links"]:
        for name in [build["nodes"][link["to"]]["name"], *link["virtuals"]]:
            ours[name] = link
    asked = set()
    # They are parts of the machine's ROCm.
    unasked = NOT_IMPORTED | ({"llvm-amdgpu", "hsa-rocr-dev"} - set(ours) if "hip" in ours else set())
    for when, needs in spec.package.dependencies.items():
        for name, need in needs.items():
            kinds = set(dt.flag_to_tuple(need.depflag)) - {"test"}
            link = ours.get(OUR_NAMES.get(name, name))
            if kinds and (link or name not in unasked) and spec.satisfies(when):
                if link is None:
                    yield from [f"no dependency on {need.spec}"] * (OUR_NAMES.get(name, name) not in TOOLS)
                    continue
                asked.add(link["to"])
                if not kinds <= {kind.lower() for kind in link["types"]}:
                    yield f"{name} is needed for {sorted(kinds)}"
                elif not build["nodes"][link["to"]]["external"] and not spec.satisfies(f"^{need.spec}"):
                    yield f"{spec[name].cformat('{name}{@version}')} is not {need.spec}"
    below = {link["to"] for other in build["nodes"] if other is not node for link in other["links"]}
    for link in node["links"]:
        name = build["nodes"][link["to"]]["name"]
        if link["to"] not in asked | below and name not in TOOLS:
            yield f"a needless dependency on {name}"


def patches(spec, build):
    applying = [it for when, some in spec.package.patches.items() if spec.satisfies(when) for it in some]
    theirs = [getattr(it, "url", None) or it.sha256 for it in sorted(applying, key=lambda it: it.ordering_key)]
    if list(dict.fromkeys(theirs)) != list(dict.fromkeys(build["patches"])):
        yield f"the patches are {theirs}, not {build['patches']}"


def source(spec, build):
    if not spec.package.has_code:
        return
    fetcher = spack.fetch_strategy.for_package_version(spec.package)
    if isinstance(fetcher, spack.fetch_strategy.GitFetchStrategy):
        theirs = [f"{fetcher.url}#{fetcher.commit or fetcher.tag or fetcher.branch or 'HEAD'}"]
    else:
        layout = spack.mirrors.layout.default_mirror_layout(fetcher, spec.name, spec)
        theirs = [*fetcher.candidate_urls, "/" + layout.path]
    # A mirror list stands for the hosts.
    ours = [re.sub(r"^mirror://\w+|^file:", "", url) for url in build["urls"]]
    if not any(url.endswith(own) for url in theirs for own in ours):
        yield f"the source is {theirs[0]}, not {build['urls']}"


def plain(word):
    word = str(word).replace(ROOT, "/ROOT")
    for pattern, ours in SPELLINGS:
        word = re.sub(pattern, ours, word)
    return word


def once(word):
    """A package that provides both BLAS and LAPACK may be named to the linker twice."""
    option, equals, files = word.partition("=")
    if ";" in files and all(file.endswith(".so") for file in files.split(";")):
        return option + equals + ";".join(dict.fromkeys(files.split(";")))
    parts = word.split(" ")
    return " ".join(it for at, it in enumerate(parts) if it not in parts[:at] or not re.match("-[lL]|-Wl,-rpath,", it))


def is_same(ours, theirs):
    """What a step captures can be any text."""
    ours, theirs = list(map(once, ours)), list(map(once, theirs))
    patterns = [".*".join(map(re.escape, re.split(r"{{capture[\w.]*}}", word))) for word in ours]
    return len(ours) == len(theirs) and all(re.fullmatch(*pair, re.DOTALL) for pair in zip(patterns, theirs))


def ends_with(ours, theirs):
    return len(ours) >= len(theirs) and is_same(ours[len(ours) - len(theirs):], theirs)


def commands(spec, build):
    package = spec.package
    stage = os.path.join(ROOT, "source")
    os.makedirs(stage, exist_ok=True)
    os.chdir(stage)
    archive = os.path.join(stage, os.path.basename(["", *build["urls"]][-1]))
    package._stage = types.SimpleNamespace(source_path=stage, path=stage, archive_file=archive)
    package.run_tests = False
    for node in spec.traverse():
        module = spack.build_environment.ModuleChangePropagator(node.package)
        module.spack_cc, module.spack_cxx, module.spack_fc = [f"{ROOT}/{key}" for key in LANGUAGES.values()]
        module.spack_f77 = module.spack_fc
        module.set = SortedSet
        module.propagate_changes_to_mro()
    spack.build_environment.SetupContext(spec, context=Context.BUILD).set_all_package_py_globals()
    for name, language in {"CC": "c", "CXX": "cxx", "FC": "fortran", "F77": "fortran"}.items():
        os.environ[name] = os.environ["SPACK_" + name] = f"{ROOT}/{LANGUAGES[language]}"
    builder = spack.builder.create(package)
    system = spec.variants["build_system"].value
    if system in ARGUMENTS:
        theirs = [plain(word) for word in getattr(builder, ARGUMENTS[system])() if word]
        ours = build["args"]
        whole = ends_with(ours, theirs) and all(STANDARD.match(word) for word in ours[: len(ours) - len(theirs)])
        if not whole and not any(ends_with(command, theirs) for command in build["commands"]):
            yield f"Spack has {[it for it in theirs if it not in ours]}, we have {[it for it in ours if it not in theirs]}"
    elif system in ("makefile", "generic"):
        noted.clear()
        for phase in builder.phases:
            getattr(builder, phase)(package, spec, spec.prefix)
        if hasattr(package, "cran"):
            theirs = [plain(word) for command in noted for word in command if word.startswith("--configure-")]
            yield from [f"R gets {theirs}, not {build['args']}"] * (theirs != build["args"])
            return
        ours = iter([word for word in command[1:] if word != "-j1"] for command in build["commands"])
        # The build system "python" does what pip would.
        for command in (it for it in noted if it[1:3] != ["-m", "pip"]):
            if not any(is_same(own, [plain(word) for word in command[1:] if word != "-j1"]) for own in ours):
                known = {word for own in build["commands"] for word in own}
                yield f"we do not run {plain(command[0])} with {[it for it in map(plain, command[1:]) if it not in known]}"
                return


def main():
    pretend()
    with open(os.path.join(FOLDER, "builds.json"), encoding="utf-8") as file:
        builds = json.load(file)
    verdicts = []
    for build in builds:
        node = build["nodes"][build["root"]]
        differences, unknown = [], []
        shutil.rmtree(ROOT, ignore_errors=True)
        os.chdir(FOLDER)
        try:
            spec = spec_of(build)
            for part in (dependencies, patches, source, commands):
                try:
                    differences.extend(part(spec, build))
                except Exception as error:
                    unknown.append(f"{part.__name__}: {error!r} in {traceback.extract_tb(error.__traceback__)[-1].name}")
        except Exception as error:
            unknown.append(f"spec: {error!r}")
        verdicts.append("differs" if differences else "unanswered" if unknown else "agrees")
        if differences or unknown:
            print(f"{node['name']}@{node['version']} {verdicts[-1]}:", *differences, *unknown, sep="\n  ")
    print(", ".join(f"{verdicts.count(it)} {it}" for it in ("agrees", "differs", "unanswered")))
    sys.exit(100 * verdicts.count("agrees") < 98 * len(verdicts))


main()
