# CompilerWrappers puts these above: compiler, root, helpers, dialect, quiet, loud, cxx_program,
# language_flags, last, optimised, and the function run.
set -f
case "$*" in '' | -v | -V | --version | -cc1* | -fc1*) exec "$compiler" "$@" ;; esac
# libtool learns Fortran's libraries from each line of this probe that has a -L. It misreads "-l gfortran" in the first.
case $dialect," $* " in
  gfortran,*' -shared '*'-v conftest.o '*)
    said=$("$compiler" "$@" 2>&1)
    status=$?
    printf '%s\n' "$said" | grep -v '^Driving: ' >&2
    exit $status ;;
esac
case ${HPC_OPTION_FLAGS-}${HPC_CPPFLAGS-}$language_flags in
  ?*) set -- $quiet ${HPC_OPTION_FLAGS-} ${HPC_CPPFLAGS-} $language_flags $loud "$@" ;;
esac

# The tally of OptimisationCheck. A configure script's probes do not count, nor does a call whose options are in a file.
case " $optimised $* " in
  *conftest.* | *CMakeFiles/cmTC_* | *' @'*) mark= ;;
  *' -c '*' -O'* | *' -O'*' -c '* | *' -c -O'*) mark=+ ;;
  *' -c '*) mark=- ;;
  *) mark= ;;
esac
if [ -n "$mark" ] && [ -w "${HOME-}/../compiles" ]; then printf %s $mark >>"$HOME/../compiles"; fi

# Most calls compile C or C++ with everyday options, and need no change. They end here, before the shell reads the rest.
first= stop= option= named_I= unusual=${CPATH-}${C_INCLUDE_PATH-}${CPLUS_INCLUDE_PATH-}
for arg do
  case $option$arg in
    -[DUO]?* | -g | -std=* | -M[DP] | -MMD | -pthread | -fPIC | -fopenmp | --*-no-unused-arguments) ;;
    -I[!/]* | -I"$root"/build/*) unusual=$unusual$named_I ;;
    -I"$root"/*/*/*) unusual=yes ;;
    -I"$root"/*/include) named_I=yes; case $arg in -I"${PREFIX:-.}"/*) unusual=yes ;; esac ;;
    -c) stop=yes ;;
    -o | -M[FTQ]) option=, ;;
    ,[!@]*) option= ;;
    -Werror*) unusual=$unusual${HPC_NO_WERROR-} ;;
    -W?,* | -m*=native | -mllvm | -module*) unusual=yes ;;
    -[Wfm]* | [!-@]*.c | [!-@]*.cc | [!-@]*.cpp | [!-@]*.cxx) ;;
    *) unusual=yes; break ;;
  esac
done
case $stop,$option$unusual in yes,) run "$@" $quiet ${HPC_INCLUDE_FLAGS-} $loud ;; esac

# Reads a command line as the driver does. An argument that must go is noted by its number, in $dropped. One that must
# move is also kept as a reference, such as "${3#-I}", for eval to expand. So no argument is ever read as shell text.
scan() {
  n=0 option= language= response= dropped= relaxed= ends=
  link= stop= partial= static_pie= headers= fortran= others= cxx=$cxx_program limit=
  system= fallbacks= own_rpath= overtaken_I= overtaken_L= overtaken_R=
  named_I= named_L= named_R= machine_I= machine_L= machine_R= numbers_I= numbers_L= numbers_R=
  numbers_prefix= repeated=
  for arg do
    n=$((n + 1))
    case $option,$arg in ,-[DOU]?* | ,-g) continue ;; *,@?*) response=yes ;; esac
    case $option in
      '') ;;
      -x | --language) language=$arg option=; continue ;;
      -Xlinker | --for-linker) linker "$arg"; option=; continue ;;
      -Wl,*) case $arg in -Wl,*) folder R "${arg#-Wl,}" -Wl, ;; esac; option=; continue ;;
      *) search "$arg" ''; option=; continue ;;
    esac
    case $arg in
      [!-]* | -) input ;;
      -[cSEM] | -MM | -fsyntax-only) stop=yes ;;
      -[oxILDUBTuzeAJF] | -M[FTQJ]) option=$arg ;;
      -I*) folder I "${arg#-I}" -I ;;
      -L*) folder L "${arg#-L}" -L ;;
      -l) option=$arg link=yes ;;
      -l*) link=yes ;;
      -Wl,-rpath | -Wl,--rpath) option=$arg link=yes ;;
      -Wl,-rpath,*,*) linker "$arg" ;;
      -Wl,-rpath,*) link=yes; folder R "${arg#-Wl,-rpath,}" -Wl,-rpath, ;;
      -Wl,*) linker "$arg" ;;
      -Werror | -Werror[=-]*) relaxed=${HPC_NO_WERROR:+$relaxed $n } ;;
      -Wp,-isystem,*) option=-isystem; search "${arg#-Wp,-isystem,}" -Wp,-isystem,; option= ;;
      -Wp,-I*) system=yes ;;
      -march=native | -mtune=native | -mcpu=native) dropped="$dropped $n " ;;
      -ffree-line-length-* | -ffixed-form) limit=yes ;;
      -[Wfm]*) case $arg in -mllvm | -module | -module-dir | -fintrinsic-modules-path) option=$arg ;; esac ;;
      -r) partial=yes ;;
      -static-pie | --static-pie) static_pie=yes ;;
      -x*) language=${arg#-x} ;;
      *) rarer ;;
    esac
  done
}

rarer() {
  case $arg in
    -Xlinker | --for-linker) option=$arg ;;
    -isystem | -idirafter | -iquote | -include | -imacros | -isysroot | -iprefix | -imultilib | -include-pch | \
      -isystem-after | -cxx-isystem | -X* | -aux-info | -dumpbase | -dumpbase-ext | -dumpdir | -specs | -wrapper | \
      -target | -arch | -rpath | --param | --sysroot | --output | --language | --include | --define-macro | \
      --include-directory | --include-directory-after | --library-directory | --config | --serialize-diagnostics | \
      --print-file-name | --print-prog-name)
      case $arg in -X*=*) ;; *) option=$arg ;; esac ;;
    -iwithprefix | -iwithprefixbefore) option=$arg system=yes ;;
    -iwithprefix*) system=yes ;;
    -isystem*) joined -isystem ;;
    -idirafter*) joined -idirafter ;;
    --include-directory=* | --include-directory-after=* | --library-directory=*) joined "${arg%%=*}=" ;;
    --language=*) language=${arg#*=} ;;
    --for-linker=*) linker "${arg#*=}" ;;
    --compile | --assemble | --preprocess | --dependencies | --user-dependencies | --syntax-only | --precompile | \
      --analyze | -emit-ast) stop=yes ;;
    # Clang would take all that is added for input files.
    --) case $dialect in clang) dropped="$dropped $n " ;; esac ;;
  esac
}

input() {
  case $language in
    '' | none)
      case $arg in
        *.c) headers=yes others=yes ;;
        *.o | *.a | *.so | *.so.[0-9]*) ;;
        *.cc | *.cpp | *.cxx | *.C | *.c++ | *.cp | *.CPP) headers=yes others=yes cxx=yes ;;
        *.[fF][0-9][0-9]) headers=yes fortran="$fortran free \"\${$n}\"" ;;
        *.[fF] | *.for | *.FOR | *.ftn | *.FTN | *.fpp | *.FPP) headers=yes fortran="$fortran fixed \"\${$n}\"" ;;
        *.h) headers=yes others=yes; return ;;
        *.hh | *.hpp | *.hxx | *.H | *.h++ | *.hp | *.HPP | *.tcc) headers=yes others=yes cxx=yes; return ;;
        *.i | *.ii) others=yes ;;
        *) headers=yes; case $arg in *.[sS] | *.cu | *.m | *.mm) others=yes ;; esac ;;
      esac ;;
    f77*) headers=yes fortran="$fortran fixed \"\${$n}\"" ;;
    f95*)
      case $arg in *.[fF] | *.for | *.FOR) form=fixed ;; *) form=free ;; esac
      headers=yes fortran="$fortran $form \"\${$n}\"" ;;
    *)
      headers=yes others=yes
      case $language in c++*) cxx=yes ;; esac
      case $language in *-header) return ;; esac ;;
  esac
  # A word that names no file may be the value of an option that is not known here.
  case $link in '') if [ -e "$arg" ] || [ "$arg" = - ]; then link=yes; fi ;; esac
}

linker() {
  link=yes
  case ,$1, in *,-r,* | *,-i,* | *,-Ur,* | *,--relocatable,*) partial=yes ;; esac
  case ,$1, in *,--no-dynamic-linker,*) static_pie=yes ;; esac
  case $1 in
    -Wl,-rpath=*,*) own_rpath=yes overtaken_R=$named_R ;;
    -Wl,-rpath=*) folder R "${1#*=}" -Wl,-rpath= ;;
    *-rpath | *-rpath[,=]*) own_rpath=yes overtaken_R=$named_R ;;
  esac
}

joined() {
  option=${1%=}
  search "${arg#"$1"}" "$1"
  option=
}

# $1 is the value of $option, and $2 is what stands before it in the same argument.
search() {
  case $option in
    -I | --include-directory) folder I "$1" "$2" ;;
    -L | --library-directory) folder L "$1" "$2" ;;
    -rpath) link=yes; folder R "$1" "$2" ;;
    -isystem)
      system=yes
      folder I "$1" "$2"
      case $owner in package) repeated="$repeated $value" ;; esac ;;
    -idirafter | --include-directory-after)
      note I "$1" "$2"
      case $owner in package) fallbacks="$fallbacks $value '$numbers'" ;; hidden) dropped=$dropped$numbers ;; esac ;;
  esac
}

# Notes the folder $2, which is searched for headers (I), for libraries (L) or at run time (R).
folder() {
  note "$@"
  case $owner$1 in
    hidden?) dropped=$dropped$numbers; return ;;
    packageI) overtaken_I=$named_I; return ;;
    packageL) overtaken_L=$named_L; return ;;
    packageR) overtaken_R=$named_R own_rpath=yes; return ;;
  esac
  case $owner$1 in
    dependencyI) named_I="$named_I $value" numbers_I=$numbers_I$numbers ;;
    dependencyL) named_L="$named_L $value" numbers_L=$numbers_L$numbers ;;
    dependencyR) named_R="$named_R $value" numbers_R=$numbers_R$numbers ;;
    prefixR) numbers_prefix=$numbers_prefix$numbers ;;
    machineI) case $option in -isystem) set -- -isystem ;; *) set -- -I ;; esac
      machine_I="$machine_I $1$value" dropped=$dropped$numbers ;;
    machineL) machine_L="$machine_L -L$value" dropped=$dropped$numbers ;;
    machineR) machine_R="$machine_R -Wl,-rpath,$value" dropped=$dropped$numbers own_rpath=yes ;;
  esac
}

# Sets the folder's $owner, the reference to it as $value, and the $numbers of its one or two arguments.
note() {
  value="\"\${$n#$3}\""
  case $3 in '' | -Wl,) numbers=" $((n - 1)) $n " ;; *) numbers=" $n " ;; esac
  owner=package
  case ${HPC_MACHINE-},$2 in
    [!h]* | hidden,"$root"/*) ;;
    hidden,/usr/* | hidden,/lib/* | hidden,/lib | hidden,/lib64* | hidden,/opt/*) owner=hidden; return ;;
  esac
  case $2 in
    [!/]*) ;;
    "${PREFIX:-.}"/.hpc-merged/*) owner=dependency ;;
    "${PREFIX:-.}"/lib | "${PREFIX:-.}"/lib64) case $1 in R) owner=prefix ;; esac ;;
    "${PREFIX:-.}"/* | "$root"/build/*) ;;
    /usr/* | /lib*)
      rivals=${HPC_MACHINE:-${HPC_INCLUDE_FLAGS:+yes}}
      case $1${rivals:+,}${2%/} in
        I,/usr/include | I,/usr/local/include | I,/usr/include/*-linux-gnu) owner=machine ;;
      esac
      case $1${HPC_LINK_FLAGS:+,}${2%/} in
        [LR],/lib | [LR],/lib64 | [LR],/lib/*-linux-gnu | [LR],/usr/lib | [LR],/usr/lib64 | [LR],/usr/lib/*-linux-gnu | \
          [LR],/usr/local/lib | [LR],/usr/local/lib64) owner=machine ;;
      esac
      case $owner in package) listed "$@" ;; esac ;;
    # With many dependencies, searching their list for each argument would be slow.
    "$root"/*/*/*) listed "$@" ;;
    "$root"/*/include | "$root"/*/lib | "$root"/*/lib64) owner=dependency ;;
    *) listed "$@" ;;
  esac
}

listed() {
  case $1 in
    I) case "${HPC_INCLUDE_FLAGS-} " in *"-I${2%/} "*) owner=dependency ;; esac ;;
    *) case "${HPC_LINK_FLAGS-} " in *"-L${2%/} "*) owner=dependency ;; esac ;;
  esac
}

# Leaves in $words the shell text for the command line with its response files read.
look() {
  words='"$@"'
  scan "$@"
  case $response in
    yes) words=$(LC_ALL=C awk -f "$helpers/.response-files.awk" words "$@") || exit; eval "scan $words" ;;
  esac
}

look "$@"
# The option would take the first addition for its missing value.
case $option in ?*) exec "$compiler" "$@" ;; esac
case $stop in yes) link= ;; esac
case $link,$partial,${HPC_LDFLAGS-} in yes,,?*) set -- $HPC_LDFLAGS "$@"; look "$@" ;; esac

# A pinned compiler's own C library must come before the machine's.
case ${HPC_MACHINE-} in ?*) machine_I= machine_L= machine_R= ;; esac

first= includes=${headers:+${HPC_INCLUDE_FLAGS-}} libraries=
case $link in yes) first=-Wl,--enable-new-dtags libraries="${HPC_LINK_FLAGS-} ${HPC_LDLIBS-}" ;; esac
case $dialect,$others,$fortran in gfortran,,?*) first="$first -ffree-line-length-none" ;; esac
case $dialect,$others$limit,$fortran in gfortran,*,*fixed* | gfortran,?*,?*) ends=check ;; esac

case $dropped$relaxed$ends$overtaken_I${headers:+$system$fallbacks${CPATH-}${C_INCLUDE_PATH-}${CPLUS_INCLUDE_PATH-}}\
${link:+$overtaken_L$overtaken_R$partial$static_pie${HPC_LDLIBS:+$language}${LIBRARY_PATH-}${LD_RUN_PATH-}} in
  '') run "$@" $quiet $includes $libraries $loud ;;
esac

# What is left must have arguments changed or put in order.

# Sets $own and $foreign to the folders of a search path, each behind the option $2, as shell text. A folder is the
# package's own if it lies in the build or its prefix. Any other may come from a module of the site.
divide() {
  own= foreign=
  eval "rest=\${$1:+\$$1:}"
  while [ -n "$rest" ]; do
    entry=${rest%%:*} rest=${rest#*:} n=$((n + 1))
    eval "entry_$n=\${entry:-.}"
    case $entry in
      '' | [!/]* | "$root"/build/* | "${PWD:-.}"/* | "${PREFIX:-.}"/*) own="$own $2\"\$entry_$n\"" ;;
      *) foreign="$foreign ${3-}\"\$entry_$n\"" ;;
    esac
  done
}

# Whether the folder has a file or subfolder of the same name as one of a dependency.
clashes() {
  set +f
  set -- "$1"/*
  set -f
  for file do
    for flag in $includes; do
      if [ -e "${flag#-I}/${file##*/}" ]; then return 0; fi
    done
  done
  return 1
}

# Takes pairs of an -idirafter folder and its numbers. It moves forward only if a dependency would hide part of it.
promote() {
  while [ $# -gt 0 ]; do
    if clashes "$1"; then
      n=$((n + 1))
      eval "entry_$n=\$1"
      promoted="$promoted \"\$entry_$n\"" dropped=$dropped$2 system=yes
    fi
    shift 2
  done
}

# Appends references to $added, each behind the option $1.
add() {
  for value in $2; do added="$added $1$value"; done
}

as_system() {
  for flag do converted="$converted -isystem${flag#-I}"; done
}

# Sets $added to the search options, as shell text, in this order: the package's, the dependencies', the machine's.
order() {
  added= promoted= foreign= converted=
  if [ -n "$includes" ]; then
    eval "promote $fallbacks"
    case $cxx in yes) divide CPLUS_INCLUDE_PATH '' ;; *) divide C_INCLUDE_PATH '' ;; esac
    promoted="$own$promoted" system=$system$own
    divide CPATH -I -isystem
    added=$own
    if [ -n "$system$own$overtaken_I" ]; then dropped=$dropped$numbers_I; else named_I=; fi
    # Fortran finds modules and included files only through -I, and GNU Fortran searches -isystem after every -I.
    if [ -n "$fortran" ]; then add -I "$repeated $promoted"; fi
    if [ -n "$fortran" ] || [ -z "$system" ]; then
      add -I "$named_I"
      added="$added \$includes"
    fi
    if [ -n "$system" ] && { [ -z "$fortran" ] || [ -n "$others" ]; }; then
      add -isystem "$repeated $promoted $named_I"
      as_system $includes
      # CPATH is searched before -isystem.
      added="$added \$converted$foreign"
      unset CPATH
      # GCC would record where the link of an external leads.
      case $dialect,$fortran in gcc, | gfortran,) first="$first -fno-canonical-system-headers" ;; esac
    fi
  fi
  added=$added$machine_I
  if [ -n "$link" ]; then order_libraries; else added=$added$machine_L$machine_R; fi
}

order_libraries() {
  divide LIBRARY_PATH -L
  added=$added$own
  if [ -n "$own$overtaken_L" ]; then dropped=$dropped$numbers_L; add -L "$named_L"; fi
  if [ -n "$partial$static_pie" ]; then
    # A static position-independent program that has a run path crashes as it starts.
    dropped=$dropped$numbers_R$numbers_prefix first=${first#-Wl,--enable-new-dtags} libraries=
    for flag in ${HPC_LINK_FLAGS-}; do
      case $flag in -L*) libraries="$libraries $flag" ;; esac
    done
    added="$added \$libraries$machine_L$machine_R"
  else
    # The linker reads LD_RUN_PATH only if it is given no run path.
    own=
    if [ -z "$own_rpath" ]; then divide LD_RUN_PATH -Wl,-rpath,; fi
    added=$added$own
    if [ -n "$own$overtaken_R" ]; then dropped=$dropped$numbers_R; add -Wl,-rpath, "$named_R"; fi
    added="$added \${HPC_LINK_FLAGS-}$machine_L$machine_R"
  fi
  if [ -z "$partial" ]; then
    # After -x, a library that is named by its path would be compiled.
    case ${language:+ ${HPC_LDLIBS-}} in *' '[!-]*) added="$added -x none" ;; esac
    added="$added \${HPC_LDLIBS-}"
  fi
}

# Runs the compiler on the arguments that remain, which are those of the response files if any of them must change.
finish() {
  kept= n=0
  for arg do
    n=$((n + 1))
    case $dropped in *" $n "*) continue ;; esac
    case $relaxed in *" $n "*) ;; *) kept="$kept \"\${$n}\""; continue ;; esac
    case $arg in -Werror) kept="$kept -Wno-error" ;; *) kept="$kept -Wno-error=\"\${$n#-Werror?}\"" ;; esac
  done
  eval "run $kept \$quiet $added \$ends \$loud"
}

# Copies the additions into variables, since they refer to the words of response files that stay unopened.
settle() {
  eval "set -- $added"
  added= n=0
  for arg do
    n=$((n + 1))
    eval "added_$n=\$arg"
    added="$added \"\$added_$n\""
  done
}

lines() {
  eval "LC_ALL=C awk -f \"\$helpers/.fortran-lines.awk\" \"\$root\" $fortran end \"\$@\" \$includes"
}

if [ -n "$ends" ]; then ends=$(eval "lines $words"); fi
eval "order $words"
if [ -n "$dropped$relaxed" ]; then
  eval "finish $words"
elif [ "$words" != '"$@"' ]; then
  eval "settle $words"
fi
eval "run \"\$@\" \$quiet $added \$ends \$loud"
