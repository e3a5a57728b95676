! SPDX-License-Identifier: GPL-3.0-or-later
! Linear shallow-water waves on a staggered grid: stencils on assumed-shape arrays.
! on: -O3 -fcheck=bounds
! off: -O3
! shape: loops
! target: 1.05
module waves
  implicit none
contains
  subroutine accelerate(u, v, height, rate)
    real, intent(inout) :: u(:,:), v(:,:)
    real, intent(in) :: height(:,:), rate
    integer :: i, j
    do j = 2, size(height, 2) - 1
      do i = 2, size(height, 1) - 1
        u(i,j) = u(i,j) - rate * (height(i+1,j) - height(i,j))
        v(i,j) = v(i,j) - rate * (height(i,j+1) - height(i,j))
      end do
    end do
  end subroutine

  subroutine flow(next, height, u, v, rate)
    real, intent(inout) :: next(:,:)
    real, intent(in) :: height(:,:), u(:,:), v(:,:), rate
    integer :: i, j
    do j = 2, size(height, 2) - 1
      do i = 2, size(height, 1) - 1
        next(i,j) = height(i,j) - rate * (u(i,j) - u(i-1,j) + v(i,j) - v(i,j-1))
      end do
    end do
  end subroutine

  subroutine smooth(next, height, viscosity)
    real, intent(inout) :: next(:,:)
    real, intent(in) :: height(:,:), viscosity
    integer :: i, j
    do j = 2, size(height, 2) - 1
      do i = 2, size(height, 1) - 1
        next(i,j) = height(i,j) + viscosity * &
          (height(i-1,j) + height(i+1,j) + height(i,j-1) + height(i,j+1) - 4 * height(i,j))
      end do
    end do
  end subroutine
end module

program shallow_water
  use waves
  implicit none
  integer, volatile :: side = 160
  block
    real, allocatable :: height(:,:), rough(:,:), u(:,:), v(:,:)
    integer :: n, i, j, step, passes, faulty_pass
    call parse_run(20, 600, 3600, passes, faulty_pass)
    n = side
    allocate (height(n,n), u(n,n), v(n,n))
    do j = 1, n
      do i = 1, n
        height(i,j) = 1 + 0.1 * sin(0.11 * i) * cos(0.07 * j)
      end do
    end do
    rough = height
    u = 0
    v = 0
    do step = 1, passes
      if (step == faulty_pass) v = v(:,1:n-2)  ! Fault: a field without its boundary.
      call accelerate(u, v, height, 0.3)
      call flow(rough, height, u, v, 0.3)
      call smooth(height, rough, 0.001)
    end do
    print '(es10.3)', sum(real(u, 8)**2) + sum(real(v, 8)**2)
  end block
contains
  include 'suite.inc'
end program
