! SPDX-License-Identifier: GPL-3.0-or-later
! The command line of every Fortran program in the suite: PROGRAM [test|train|ref [fault]].
! Takes the number of passes for each size; faulty_pass is -1 unless a fault was asked for.
subroutine parse_run(test, train, ref, passes, faulty_pass)
  use iso_fortran_env, only: error_unit
  integer, intent(in) :: test, train, ref
  integer, intent(out) :: passes, faulty_pass
  character(16) :: size_name, fault
  size_name = 'ref'
  if (command_argument_count() > 0) call get_command_argument(1, size_name)
  call get_command_argument(2, fault)
  passes = 0
  if (size_name == 'test') passes = test
  if (size_name == 'train') passes = train
  if (size_name == 'ref') passes = ref
  if (passes == 0 .or. command_argument_count() > 2 .or. (fault /= '' .and. fault /= 'fault')) then
    write (error_unit, '(a)') 'arguments: [test|train|ref [fault]]'
    stop 64, quiet=.true.
  end if
  faulty_pass = merge(passes * 3 / 4 + 1, -1, fault == 'fault')
end subroutine
