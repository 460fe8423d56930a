#include <mpi.h>
#include <stdio.h>

#include "generated.h"

const char *binutils(void), *libunwind(void);

int MPI_Initialized(int *started) {
  printf("mpiP %d %s %s\n", MAXARGS, binutils(), libunwind());
  return PMPI_Initialized(started);
}
