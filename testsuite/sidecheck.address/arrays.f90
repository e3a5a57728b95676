! SPDX-License-Identifier: GPL-3.0-or-later
! Fortran's arrays, of explicit and of assumed shape.
! { dg-options "-O3 -g -fsanitize=address -fno-inline -fno-ipa-cp" }
! { dg-require native }
! { dg-run pass 40 }
! { dg-run fault 41 }
! { dg-run fault -41 }
module kernels
contains
  subroutine smooth(next, grid, n, m)
    integer :: n, m, i, j
    integer :: next(n, m), grid(n, m)
    do j = 2, m - 1
      do i = 2, n - 1 ! { dg-vectorized }
        next(i, j) = grid(i - 1, j) + grid(i + 1, j) + grid(i, j - 1) + grid(i, j + 1) ! { dg-placement hoisted }
      end do
    end do
  end subroutine

  subroutine double(row, n)
    integer :: row(:), n, i
    do i = 1, n
      row(i) = 2 * row(i) ! { dg-placement hoisted }
    end do
  end subroutine
end module

program arrays
  use kernels
  integer, allocatable, save :: next(:, :), grid(:, :)
  character(8) :: argument
  integer :: n
  call get_command_argument(1, argument)
  read (argument, *) n
  allocate (next(40, 40), grid(40, 40), source=1)
  call smooth(next, grid, 40, n)
  call double(next(2, :), abs(n))
  print *, sum(next)
end program
