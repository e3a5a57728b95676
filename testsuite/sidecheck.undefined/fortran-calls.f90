! SPDX-License-Identifier: GPL-3.0-or-later
! The checks that -fcheck=all puts around a call leave the loop once the call is inlined.
! { dg-options "-O3 -fcheck=all -fno-backtrace" }
! { dg-run pass 1 }
! { dg-run pass 2 }
! { dg-run fault 0 }
module kernels
  implicit none
  private
  public :: square_all, add_ends
contains
  subroutine square_all(a, m, n)
    integer, value :: m, n
    integer :: a(m, n), i, j
    do j = 1, n
      do i = 1, m ! { dg-vectorized }
        a(i, j) = square(a(i, j))
      end do
    end do
  contains
    integer function square(x) ! { dg-kind recursion hoisted }
      integer, value :: x
      square = x * x
    end function
  end subroutine

  integer function ends(column)
    integer, intent(in) :: column(3)
    ends = column(1) + column(3)
  end function

  subroutine add_ends(a, sums, n)
    integer, value :: n
    integer :: a(:, :), sums(:), j
    do j = 1, n
      ! { dg-kind allocation proved|hoisted .+1 }
      sums(j) = ends(a(:, j)) ! { dg-kind array-temporary hoisted }
    end do
  end subroutine
end module

program main
  use kernels
  implicit none
  character(20) :: word
  integer :: a(6, 50) = 3, sums(50) = 0, step
  procedure(square_all), pointer, save :: first => square_all
  procedure(add_ends), pointer, save :: second => add_ends
  call get_command_argument(1, word)
  read (word, *) step
  call first(a, 6, 50)
  call second(a(::max(step, 1), :), sums, merge(51, 50, step == 0))
  print *, sum(sums)
end program
