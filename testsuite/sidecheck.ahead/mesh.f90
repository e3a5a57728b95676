! SPDX-License-Identifier: GPL-3.0-or-later
! A scatter through an edge list, under -fcheck=bounds.
! { dg-options "-O2 -fcheck=bounds -fno-backtrace -fno-inline -ffp-contract=off" }
! { dg-sidecheck "" "helper=always" helper }
! { dg-run pass 5000 1000 }
! { dg-run fault 1 0 }
! { dg-run fault 5000 1001 }
! { dg-run fault 10000 1001 }
module mesh
  implicit none
contains
  subroutine exchange(load, left, right)
    real(8), intent(inout) :: load(:)
    integer, intent(in) :: left(:), right(:)
    integer :: e, a, b
    do e = 1, size(left)
      a = left(e)
      b = right(e)
      load(a) = 0.5d0 * load(b) + 1 ! { dg-placement ahead }
    end do
  end subroutine
end module

program main
  use mesh
  implicit none
  real(8) :: load(1000) = 1
  integer :: left(10000), right(10000), e, node
  character(16) :: text

  left = [(mod(7 * e, 1000) + 1, e=1, 10000)]
  right = left(10000:1:-1)
  call get_command_argument(1, text)
  read (text, *) e
  call get_command_argument(2, text)
  read (text, *) node
  right(e) = node
  call exchange(load, left, right)
  print *, sum(load)
end program
