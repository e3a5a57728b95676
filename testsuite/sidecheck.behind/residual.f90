! SPDX-License-Identifier: GPL-3.0-or-later
! A residual that ends in ERROR STOP, and bounds checks whose messages hold the index.
! { dg-options "-O2 -fcheck=bounds -fno-backtrace" }
! { dg-options "-O2 -fcheck=bounds -fno-backtrace -static" }
! { dg-run pass }
! { dg-run fault residual }
! { dg-run fault bounds }
! { dg-sidecheck "--disable=prove,hoist,ahead,assign --handler=exit" "helper=always" helper }
! { dg-sidecheck "--disable=prove,hoist,ahead,assign --handler=exit --mode=relaxed" "helper=always" helper }
! { dg-sidecheck "" }
module roots
  implicit none
contains
  subroutine solve(x, n, steps)
    real(8), intent(inout) :: x(:)
    integer, intent(in) :: n, steps
    real(8) :: y, goal
    integer :: i, step
    do i = 1, n
      goal = x(i)
      y = goal
      do step = 1, steps
        y = y - (sin(y) - goal) / cos(y)
      end do
      if (abs(atan2(sin(y), 1d0) - atan(goal)) > 1d-9) error stop 7 ! { dg-placement behind }
      x(i) = y
    end do
  end subroutine
end module

program main
  use roots
  implicit none
  real(8) :: x(600)
  character(16) :: scenario
  call get_command_argument(1, scenario)
  x = .5d0
  call solve(x(1:500), merge(501, 500, scenario == 'bounds'), merge(1, 6, scenario == 'residual'))
  print '(f12.6)', sum(x)
end program
