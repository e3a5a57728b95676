! SPDX-License-Identifier: GPL-3.0-or-later
! A 2-D particle-in-cell loop: charge deposit, field differences, gather and push.
! on: -O2 -fcheck=bounds
! off: -O2
! shape: loops
! target: 1.10
program particle_in_cell
  implicit none
  integer, volatile :: side = 64, count = 20000
  block
    real(8), allocatable :: x(:,:), v(:,:), rho(:,:), e(:,:,:)
    integer :: n, p, step, passes, faulty_pass
    call parse_run(8, 80, 400, passes, faulty_pass)
    n = side
    allocate (x(2,count), v(2,count), rho(0:n,0:n), e(2,0:n,0:n))
    do p = 1, count
      x(:,p) = n * modulo(p * [0.7548776662d0, 0.5698402910d0], 1d0)
      v(:,p) = 0.05d0 * [sin(1d0 * p), cos(3d0 * p)]
    end do
    e = 0
    do step = 1, passes
      if (step == faulty_pass) x(2,count/2) = n + 0.5d0  ! Fault: a particle outside the box.
      call deposit(x, rho)
      e(1,1:n-1,:) = 1d-4 * (rho(0:n-2,:) - rho(2:n,:))
      e(2,:,1:n-1) = 1d-4 * (rho(:,0:n-2) - rho(:,2:n))
      call push(x, v, e, real(n, 8))
    end do
    print '(es10.3)', sum(v**2)
  end block
contains
  include 'suite.inc'
  subroutine deposit(x, rho)
    real(8), intent(in) :: x(:,:)
    real(8), intent(out) :: rho(0:,0:)
    real(8) :: a, b
    integer :: p, i, j
    rho = 0
    do p = 1, size(x, 2)
      i = int(x(1,p)); j = int(x(2,p)); a = x(1,p) - i; b = x(2,p) - j
      rho(i,j) = rho(i,j) + (1-a)*(1-b); rho(i+1,j) = rho(i+1,j) + a*(1-b)
      rho(i,j+1) = rho(i,j+1) + (1-a)*b; rho(i+1,j+1) = rho(i+1,j+1) + a*b
    end do
  end subroutine
  subroutine push(x, v, e, box)
    real(8), intent(inout) :: x(:,:), v(:,:)
    real(8), intent(in) :: e(:,0:,0:), box
    real(8) :: a, b
    integer :: p, i, j, d
    do p = 1, size(x, 2)
      i = int(x(1,p)); j = int(x(2,p)); a = x(1,p) - i; b = x(2,p) - j
      do d = 1, 2
        v(d,p) = v(d,p) + (1-b) * ((1-a)*e(d,i,j) + a*e(d,i+1,j)) + b * ((1-a)*e(d,i,j+1) + a*e(d,i+1,j+1))
        if (x(d,p) + v(d,p) < 0 .or. x(d,p) + v(d,p) >= box) v(d,p) = -v(d,p)
        x(d,p) = x(d,p) + v(d,p)
      end do
    end do
  end subroutine
end program
