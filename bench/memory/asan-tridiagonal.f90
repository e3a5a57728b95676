! SPDX-License-Identifier: GPL-3.0-or-later
! AddressSanitizer over Fortran arrays: many tridiagonal systems solved side by side, with a forward
! and a backward sweep over array sections.
! on: -O3 -g -fsanitize=address
! off: -O3
! target: 1.25
program tridiagonal
  implicit none
  integer, volatile :: columns = 128, levels = 48
  block
    real, allocatable :: heat(:,:), mixing(:,:), upper(:,:)
    integer :: i, k, pass, passes, faulty_pass
    call parse_run(20, 4000, 20000, passes, faulty_pass)
    allocate (heat(columns,levels), mixing(columns,levels), upper(columns,levels))
    do k = 1, levels
      do i = 1, columns
        heat(i,k) = 280 + modulo(i * k, 17)
        mixing(i,k) = 0.01 + 0.001 * modulo(i + k, 5)
      end do
    end do
    do pass = 1, passes
      ! Fault: one level too many.
      call diffuse(columns, levels + merge(1, 0, pass == faulty_pass), heat, mixing, upper)
      heat(:,1) = 290
    end do
    print '(es10.3)', sum(heat)
  end block
contains
  include '../suite/suite.inc'
  subroutine diffuse(n, m, heat, mixing, upper)
    integer, intent(in) :: n, m
    real, intent(inout) :: heat(n,m)
    real, intent(in) :: mixing(n,m)
    real, intent(out) :: upper(n,m)
    real :: pivot
    integer :: i, k
    upper(:,1) = 0
    do k = 2, m
      do i = 1, n
        pivot = 1 / (1 + mixing(i,k) * (2 - upper(i,k-1)))
        upper(i,k) = mixing(i,k) * pivot
        heat(i,k) = (heat(i,k) + mixing(i,k) * heat(i,k-1)) * pivot
      end do
    end do
    do k = m - 1, 1, -1
      heat(:,k) = heat(:,k) + upper(:,k) * heat(:,k+1)
    end do
  end subroutine
end program
