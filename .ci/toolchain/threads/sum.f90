use omp_lib
integer :: i, threads = 0, total = 0
!$omp parallel do reduction(max:threads) reduction(+:total)
do i = 1, 1000
  threads = omp_get_num_threads()
  total = total + i
end do
print "(I0, 1X, I0)", threads, total
end
