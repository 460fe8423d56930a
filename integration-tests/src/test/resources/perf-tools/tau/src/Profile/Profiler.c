#include <mpi.h>
#include <stdio.h>

const char *otf2(void), *pdt(void);

int MPI_Initialized(int *started) {
  printf("TAU %s %s\n", otf2(), pdt());
  return PMPI_Initialized(started);
}
