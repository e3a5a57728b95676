// SPDX-License-Identifier: MIT
// `call_on_stack`. The frame pointer holds the old stack, and the unwinder is told so.

#include "machine.h"

#ifdef __x86_64__
#define SWITCH_AND_CALL                                                                            \
  "pushq %rbp\n .cfi_def_cfa_offset 16\n .cfi_offset %rbp, -16\n"                                  \
  "movq %rsp, %rbp\n .cfi_def_cfa_register %rbp\n"                                                 \
  "movq %rdx, %rsp\n callq *%rsi\n"                                                                \
  "leave\n .cfi_def_cfa %rsp, 8\n"
#else
#define SWITCH_AND_CALL                                                                            \
  "stp x29, x30, [sp, -16]!\n .cfi_def_cfa_offset 16\n .cfi_offset 29, -16\n .cfi_offset 30, -8\n" \
  "mov x29, sp\n .cfi_def_cfa_register 29\n"                                                       \
  "mov sp, x2\n blr x1\n"                                                                          \
  "mov sp, x29\n ldp x29, x30, [sp], 16\n .cfi_def_cfa 31, 0\n .cfi_restore 29\n .cfi_restore "    \
  "30\n"
#endif

asm(".pushsection .text\n .p2align 4\n"
    ".globl sidecheck_on_stack\n .hidden sidecheck_on_stack\n .type sidecheck_on_stack, %function\n"
    "sidecheck_on_stack:\n .cfi_startproc\n" SWITCH_AND_CALL "ret\n .cfi_endproc\n"
    ".size sidecheck_on_stack, . - sidecheck_on_stack\n .popsection");
