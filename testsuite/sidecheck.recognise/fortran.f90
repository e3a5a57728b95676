! SPDX-License-Identifier: GPL-3.0-or-later
! -fcheck=bounds on assumed-shape, explicit-shape and allocatable arrays.
! { dg-options "-O3 -fcheck=bounds -fno-backtrace -fno-inline" }
! { dg-run pass stencil 30 20 }
! { dg-run fault stencil 31 20 }
! { dg-run fault stencil 30 21 }
! { dg-run pass shifted -5 24 }
! { dg-run fault shifted -6 24 }
! { dg-run fault shifted -5 25 }
! { dg-run pass strided 30 -3 }
! { dg-run fault strided 31 -3 }
! { dg-run pass absent 30 0 }
! { dg-run fault absent 31 0 }
module kernels
  implicit none
  real(8), allocatable :: line(:)
contains
  subroutine stencil(to, u, rows, columns)
    real(8), intent(inout) :: to(:, :)
    real(8), intent(in) :: u(:, :)
    integer, intent(in) :: rows, columns
    integer :: i, j
    do j = 2, columns - 1
      do i = 2, rows - 1 ! { dg-vectorized }
        ! { dg-placement proved|hoisted .+1 }
        to(i, j) = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1)
      end do
    end do
  end subroutine

  subroutine shifted(first, last)
    integer, intent(in) :: first, last
    integer :: i
    do i = first, last
      line(i) = line(i) + i ! { dg-placement proved|hoisted }
    end do
  end subroutine

  subroutine strided(x, n, first, step)
    integer, intent(in) :: n, first, step
    real(8), intent(inout) :: x(n)
    integer :: i
    do i = first, 1, step
      x(i) = i ! { dg-placement proved|hoisted }
    end do
  end subroutine

  ! The descriptor of an absent argument must not be read.
  subroutine absent(x, n, weights)
    real(8), intent(inout) :: x(:)
    integer, intent(in) :: n
    real(8), intent(in), optional :: weights(:)
    integer :: i
    do i = 1, n
      x(i) = i ! { dg-placement proved|hoisted }
      if (present(weights)) x(i) = weights(i) ! { dg-placement proved|hoisted }
    end do
  end subroutine
end module

program main
  use kernels
  implicit none
  real(8) :: to(30, 20) = 0, u(30, 20) = 1
  character(16) :: name

  allocate (line(-5:24), source=0d0)
  call get_command_argument(1, name)
  if (name == 'stencil') call stencil(to, u, number(1), number(2))
  if (name == 'shifted') call shifted(number(1), number(2))
  if (name == 'strided') call strided(line, size(line), number(1), number(2))
  if (name == 'absent') call absent(line, number(1))
  print *, sum(to), sum(line)
contains
  integer function number(position)
    integer, intent(in) :: position
    character(16) :: text
    call get_command_argument(1 + position, text)
    read (text, *) number
  end function
end program
