#include <omp.h>

#include <iostream>

int main() {
  int threads = 0, sum = 0;
#pragma omp parallel for reduction(max : threads) reduction(+ : sum)
  for (int i = 1; i <= 1000; i++) {
    threads = omp_get_num_threads();
    sum += i;
  }
  try {
    throw sum;
  } catch (int thrown) {
    std::cout << threads << " " << thrown << std::endl;
  }
}
