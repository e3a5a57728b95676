! SPDX-License-Identifier: GPL-3.0-or-later
! The Fortran library's errors run atexit functions, which must not see what overtook the check.
! { dg-options "-O2 -fcheck=bounds -fno-backtrace" }
! { dg-run pass }
! { dg-run fault 1 }
! { dg-sidecheck "" }
! { dg-sidecheck "" "helper=always" }
! { dg-sidecheck "" "helper=off" }
! { dg-sidecheck "--mode=exact" }
! { dg-sidecheck "--mode=relaxed --disable=ahead,assign" "helper=always" }
! { dg-sidecheck "--mode=relaxed --disable=ahead,assign --handler=exit" "helper=always" helper }
! { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
module progress
  use iso_c_binding
  implicit none
  integer :: done = 0
  interface
    integer(c_int) function atexit(hook) bind(c)
      import
      type(c_funptr), value :: hook
    end function
    integer(c_int) function putchar(code) bind(c)
      import
      integer(c_int), value :: code
    end function
  end interface
contains
  subroutine show() bind(c)
    if (putchar(iachar('a') + modulo(done, 26)) < 0) done = 0
  end subroutine

  subroutine look_up(table, x, n)
    real(8), intent(in) :: table(4), x(n)
    integer, intent(in) :: n
    integer :: i
    do i = 1, n
      ! Only the bounds check needs this index.
      call ignore(table(int(3 * atan2(sin(x(i)), cos(x(i)))) + 1))
      done = done + 1
    end do
  end subroutine

  subroutine ignore(unused)
    real(8), value :: unused
  end subroutine
end module

program main
  use progress
  implicit none
  real(8) :: table(4) = 0, x(5000) = .5d0
  if (atexit(c_funloc(show)) /= 0) stop
  if (command_argument_count() > 0) x(4000) = 1.9d0
  call look_up(table, x, size(x))
end program
