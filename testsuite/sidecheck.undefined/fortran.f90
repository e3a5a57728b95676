! SPDX-License-Identifier: GPL-3.0-or-later
! The parts of -fcheck=all besides bounds.
! { dg-options "-O2 -fcheck=all -fno-backtrace -fno-inline-functions -fno-ipa-cp" }
! { dg-run pass steps 2 }
! { dg-run fault steps 0 }
! { dg-run pass limit 1 }
! { dg-run fault limit 0 }
! { dg-run pass pointers 1 }
! { dg-run fault pointers 0 }
! { dg-run pass bits 31 }
! { dg-run fault bits 32 }
! { dg-run pass temporaries 1 }
! { dg-run pass temporaries 2 }
! { dg-run pass allocations 1 }
! { dg-run fault allocations 2 }
! { dg-run pass recursion 0 }
! { dg-run fault recursion 1 }
module kernels
  implicit none
contains
  subroutine steps(a, n, step)
    integer, value :: n, step
    integer :: a(n, n), i, j
    do j = 1, n
      do i = 1, n, step ! { dg-kind do-loop proved|hoisted }
        a(i, j) = i
      end do
    end do
  end subroutine

  subroutine limit(a, first, last)
    integer, value :: first, last
    integer :: a(first:last), i
    do i = first, last ! { dg-kind do-loop proved|hoisted }
      a(i) = i
    end do
  end subroutine

  pure integer function twice(x)
    integer, intent(in) :: x
    twice = 2 * x
  end function

  subroutine pointers(a, n, p)
    integer, value :: n
    integer :: a(n), i
    integer, pointer :: p
    do i = 1, n
      a(i) = twice(p) ! { dg-kind pointer hoisted }
    end do
  end subroutine

  subroutine bits(a, last)
    integer, value :: last
    integer :: a(0:last), i
    do i = 0, last
      a(i) = ibset(a(i), i) ! { dg-kind shift proved|hoisted }
    end do
  end subroutine

  subroutine clear(a)
    integer :: a(2)
    a = 0
  end subroutine

  subroutine temporaries(a)
    integer :: a(:)
    call clear(a) ! { dg-kind array-temporary main }
  end subroutine

  subroutine allocations(times)
    integer, value :: times
    integer, allocatable, save :: store(:)
    integer :: i
    do i = 1, times
      allocate (store(10)) ! { dg-kind allocation main }
    end do
  end subroutine

  subroutine recursion(depth) ! { dg-kind recursion main }
    integer, value :: depth
    if (depth > 0) call again(depth - 1)
  end subroutine

  subroutine again(depth)
    integer, value :: depth
    call recursion(depth)
  end subroutine
end module

program main
  use kernels
  implicit none
  character(20) :: name, word
  integer :: a(100) = 1, number
  integer, target :: seven = 7
  integer, pointer :: p => null()
  call get_command_argument(1, name)
  call get_command_argument(2, word)
  read (word, *) number
  if (number > 0) p => seven
  if (name == 'steps') call steps(a, 10, number)
  if (name == 'limit') call limit(a, huge(1) - 50, huge(1) - number)
  if (name == 'pointers') call pointers(a, 100, p)
  if (name == 'bits') call bits(a, number)
  if (name == 'temporaries') call temporaries(a(1:100:number))
  if (name == 'allocations') call allocations(number)
  if (name == 'recursion') call recursion(number)
  print *, iparity(a)
end program
