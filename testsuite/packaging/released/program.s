	.file	"program.c"
	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC1:
	.string	"program.c"
.LC2:
	.string	"COSTLY(angles[i])"
	.text
	.p2align 4
	.type	one_by_one, @function
one_by_one:
.LFB12:
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	subq	$40, %rsp
	.cfi_def_cfa_offset 96
	testq	%rsi, %rsi
	jle	.L20
	movq	sidecheck_thread@gottpoff(%rip), %rbp
	movq	%rdi, %r14
	movq	%rsi, %r15
	xorl	%ebx, %ebx
	pxor	%xmm3, %xmm3
	leaq	one_by_one.slice.0(%rip), %r12
	movabsq	$4611686018427387904, %r13
	jmp	.L9
	.p2align 4,,10
	.p2align 3
.L22:
	movq	%r13, %fs:0(%rbp)
	movq	%fs:8(%rbp), %rax
	movq	%fs:16(%rbp), %rcx
	leaq	16(%rax), %rdx
	cmpq	%rdx, %rcx
	jb	.L21
.L6:
	movq	%r12, (%rax)
	movsd	%xmm2, 8(%rax)
	movq	%rdx, %fs:8(%rbp)
	movq	$0, %fs:0(%rbp)
.L8:
	mulsd	.LC3(%rip), %xmm2
	movsd	%xmm2, (%r14,%rbx,8)
.L3:
	addq	$1, %rbx
	cmpq	%rbx, %r15
	je	.L2
.L9:
	movsd	(%r14,%rbx,8), %xmm2
	ucomisd	%xmm3, %xmm2
	jp	.L11
	je	.L3
.L11:
	movq	%fs:0(%rbp), %rax
	testq	%rax, %rax
	jle	.L22
	subq	$16, %rax
	movq	%rax, %fs:0(%rbp)
.L7:
	movapd	%xmm2, %xmm0
	leaq	24(%rsp), %rdi
	leaq	16(%rsp), %rsi
	movsd	%xmm2, 8(%rsp)
	call	sincos@PLT
	movsd	16(%rsp), %xmm1
	movsd	24(%rsp), %xmm0
	movsd	%xmm1, (%rsp)
	call	atan2@PLT
	movsd	(%rsp), %xmm1
	pxor	%xmm3, %xmm3
	movsd	8(%rsp), %xmm2
	mulsd	%xmm0, %xmm1
	comisd	%xmm3, %xmm1
	jnb	.L8
	call	sidecheck_failing@PLT
	leaq	__PRETTY_FUNCTION__.0(%rip), %rcx
	movl	$22, %edx
	leaq	.LC1(%rip), %rsi
	leaq	.LC2(%rip), %rdi
	call	__assert_fail@PLT
	.p2align 4,,10
	.p2align 3
.L20:
	movq	sidecheck_thread@gottpoff(%rip), %rbp
	.p2align 4,,10
	.p2align 3
.L2:
	movq	%fs:24(%rbp), %rax
	testq	%rax, %rax
	jne	.L23
	addq	$40, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%rbp
	.cfi_def_cfa_offset 40
	popq	%r12
	.cfi_def_cfa_offset 32
	popq	%r13
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L23:
	.cfi_restore_state
	addq	$40, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%rbp
	.cfi_def_cfa_offset 40
	popq	%r12
	.cfi_def_cfa_offset 32
	popq	%r13
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	jmp	sidecheck_join@PLT
.L21:
	.cfi_restore_state
	movl	$153, %esi
	movl	$16, %edi
	movsd	%xmm2, (%rsp)
	call	sidecheck_reserve_cheap@PLT
	movsd	(%rsp), %xmm2
	pxor	%xmm3, %xmm3
	testq	%rax, %rax
	je	.L7
	leaq	16(%rax), %rdx
	jmp	.L6
	.cfi_endproc
.LFE12:
	.size	one_by_one, .-one_by_one
	.p2align 4
	.type	leave, @function
leave:
.LFB11:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	cmpq	$0, sidecheck_leaving@GOTPCREL(%rip)
	je	.L25
	call	sidecheck_leaving@PLT
.L25:
	movl	$1, %esi
	leaq	end(%rip), %rdi
	call	longjmp@PLT
	.cfi_endproc
.LFE11:
	.size	leave, .-leave
	.section	.rodata.str1.1
.LC4:
	.string	""
.LC7:
	.string	"done"
.LC8:
	.string	"gather"
.LC9:
	.string	"%ld\n"
.LC10:
	.string	"in_strips"
.LC11:
	.string	"one_by_one"
.LC12:
	.string	"%g\n"
.LC13:
	.string	"by_value"
.LC14:
	.string	"sent_early"
.LC15:
	.string	"in_place"
	.section	.text.startup,"ax",@progbits
	.p2align 4
	.globl	main
	.type	main, @function
main:
.LFB13:
	.cfi_startproc
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	leaq	.LC4(%rip), %rax
	pushq	%r12
	.cfi_def_cfa_offset 24
	.cfi_offset 12, -24
	pushq	%rbp
	.cfi_def_cfa_offset 32
	.cfi_offset 6, -32
	pushq	%rbx
	.cfi_def_cfa_offset 40
	.cfi_offset 3, -40
	subq	$56, %rsp
	.cfi_def_cfa_offset 96
	movq	%rax, 8(%rsp)
	cmpl	$1, %edi
	jle	.L31
	movq	8(%rsi), %rax
	movq	%rax, 8(%rsp)
.L31:
	movq	stdout(%rip), %rdi
	xorl	%ecx, %ecx
	movl	$2, %edx
	xorl	%esi, %esi
	call	setvbuf@PLT
	leaq	end(%rip), %rdi
	call	_setjmp@PLT
	movl	%eax, %ebx
	testl	%eax, %eax
	jne	.L45
	movq	8(%rsp), %rbp
	leaq	.LC8(%rip), %rsi
	movq	%rbp, %rdi
	call	strcmp@PLT
	movl	$50000, %ecx
	leaq	indices(%rip), %rdx
	movl	$50000, %esi
	cmpl	$1, %eax
	leaq	cells(%rip), %rdi
	sbbl	%eax, %eax
	andl	$49993, %eax
	addl	$7, %eax
	movl	%eax, 100000+indices(%rip)
	call	gather@PLT
	leaq	.LC9(%rip), %rdi
	movq	%rax, %rsi
	xorl	%eax, %eax
	call	printf@PLT
	leaq	.LC10(%rip), %rsi
	movq	%rbp, %rdi
	call	strcmp@PLT
	movsd	.LC6(%rip), %xmm0
	testl	%eax, %eax
	jne	.L36
	movsd	.LC5(%rip), %xmm0
.L36:
	movl	$50000, %esi
	leaq	angles(%rip), %rdi
	movsd	%xmm0, 200000+angles(%rip)
	call	in_strips@PLT
	movq	8(%rsp), %rdi
	leaq	.LC11(%rip), %rsi
	call	strcmp@PLT
	movsd	.LC6(%rip), %xmm0
	testl	%eax, %eax
	jne	.L37
	movsd	.LC5(%rip), %xmm0
.L37:
	movl	$50000, %esi
	leaq	angles(%rip), %rdi
	movsd	%xmm0, 133328+angles(%rip)
	call	one_by_one
	movsd	200000+angles(%rip), %xmm0
	movl	$1, %eax
	leaq	.LC12(%rip), %rdi
	call	printf@PLT
	movq	8(%rsp), %rdi
	leaq	.LC13(%rip), %rsi
	call	strcmp@PLT
	movsd	.LC6(%rip), %xmm0
	testl	%eax, %eax
	je	.L46
.L38:
	leaq	out(%rip), %r12
	movl	$50000, %esi
	leaq	.LC12(%rip), %rbp
	movq	%r12, %rdi
	call	by_value@PLT
	movq	%rbp, %rdi
	movl	$1, %eax
	call	printf@PLT
	movq	8(%rsp), %r14
	leaq	.LC14(%rip), %rsi
	movq	%r14, %rdi
	call	strcmp@PLT
	movl	$50000, %ecx
	movq	%r12, %rdx
	movl	$50000, %esi
	testl	%eax, %eax
	leaq	cells(%rip), %rdi
	sete	%al
	movzbl	%al, %eax
	movl	%eax, 199996+cells(%rip)
	call	sent_early@PLT
	movsd	out(%rip), %xmm0
	movq	%rbp, %rdi
	movl	$1, %eax
	call	printf@PLT
	leaq	.LC15(%rip), %rsi
	movq	%r14, %rdi
	movq	$0, 16(%rsp)
	call	strcmp@PLT
	leaq	32(%rsp), %rdi
	movq	%r12, %rsi
	movl	$50000, %edx
	cmpl	$1, %eax
	movl	$1, 40(%rsp)
	sbbl	%eax, %eax
	movl	%eax, 24(%rsp)
	leaq	16(%rsp), %rax
	movq	%rax, 32(%rsp)
	call	in_place@PLT
	movsd	out(%rip), %xmm0
	movq	%rbp, %rdi
	movl	$1, %eax
	call	printf@PLT
	call	leave
.L30:
	addq	$56, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	movl	%ebx, %eax
	popq	%rbx
	.cfi_def_cfa_offset 32
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
.L46:
	.cfi_restore_state
	movsd	.LC5(%rip), %xmm0
	jmp	.L38
.L45:
	leaq	.LC7(%rip), %rdi
	call	puts@PLT
	shrl	$31, %eax
	movl	%eax, %ebx
	jmp	.L30
	.cfi_endproc
.LFE13:
	.size	main, .-main
	.text
	.p2align 4
	.type	one_by_one.slice.0, @function
one_by_one.slice.0:
.LFB14:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movq	%rdi, %rax
	movl	%esi, %ebx
	subq	$32, %rsp
	.cfi_def_cfa_offset 48
	movsd	8(%rax), %xmm0
	leaq	24(%rsp), %rdi
	leaq	16(%rsp), %rsi
	call	sincos@PLT
	movsd	16(%rsp), %xmm1
	movsd	24(%rsp), %xmm0
	movsd	%xmm1, 8(%rsp)
	call	atan2@PLT
	movsd	8(%rsp), %xmm1
	mulsd	%xmm0, %xmm1
	pxor	%xmm0, %xmm0
	comisd	%xmm0, %xmm1
	jb	.L53
	movl	$16, %eax
.L47:
	addq	$32, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
.L53:
	.cfi_restore_state
	testl	%ebx, %ebx
	jne	.L54
	xorl	%eax, %eax
	jmp	.L47
.L54:
	leaq	__PRETTY_FUNCTION__.0(%rip), %rcx
	movl	$22, %edx
	leaq	.LC1(%rip), %rsi
	leaq	.LC2(%rip), %rdi
	call	__assert_fail@PLT
	.cfi_endproc
.LFE14:
	.size	one_by_one.slice.0, .-one_by_one.slice.0
	.section	.rodata
	.align 8
	.type	__PRETTY_FUNCTION__.0, @object
	.size	__PRETTY_FUNCTION__.0, 11
__PRETTY_FUNCTION__.0:
	.string	"one_by_one"
	.local	end
	.comm	end,200,32
	.local	out
	.comm	out,400000,32
	.local	angles
	.comm	angles,400000,32
	.local	indices
	.comm	indices,200000,32
	.local	cells
	.comm	cells,200000,32
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC3:
	.long	0
	.long	1071644672
	.align 8
.LC5:
	.long	0
	.long	1073741824
	.align 8
.LC6:
	.long	0
	.long	1072693248
	.weak	sidecheck_leaving
	.weak	sidecheck_failing
	.section	.note.GNU-stack,"",@progbits
