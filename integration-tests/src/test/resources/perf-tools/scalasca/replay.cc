#include <mpi.h>

#include <cstdio>

// A compiler that makes position-independent executables by default defines __PIC__ as well.
#if !defined(_OPENMP) || !defined(__PIC__) || defined(__PIE__)
#error "the options pic and openmp did not arrive"
#endif

extern "C" const char *cubelib(), *cubew(), *otf2();

int main() {
  int started;
  MPI_Initialized(&started);
  std::printf("%s %s %s\n", cubelib(), cubew(), otf2());
  return started;
}
