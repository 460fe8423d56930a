#include <mpi.h>
#include <stdio.h>

#include "inner.h"
#include "outer.h"

const char *caliper(void), *gperftools(void), *papi(void);

int main(void) {
  int started;
  MPI_Initialized(&started);
  printf("%s %s %s %s %s\n", OUTER, INNER, caliper(), gperftools(), papi());
  return started;
}
