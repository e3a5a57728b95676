	.file	"library.c"
	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"library.c"
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align 8
.LC1:
	.string	"index[i] >= 0 && index[i] < size"
	.text
	.p2align 4
	.globl	gather
	.type	gather, @function
gather:
.LFB1:
	.cfi_startproc
	movq	%rcx, %rax
	subq	$1, %rax
	js	.L25
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	leaq	(%rcx,%rcx,2), %rax
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	movq	%rcx, %r13
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	movq	%rsi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	movq	%rdx, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	movq	%rdi, %rbx
	subq	$88, %rsp
	.cfi_def_cfa_offset 144
	movq	sidecheck_min_job_cycles@GOTPCREL(%rip), %rdx
	cmpq	(%rdx), %rax
	jb	.L11
	movq	%rcx, 32(%rsp)
	movl	$5, %r9d
	movl	$270, %r8d
	movl	$40, %edx
	movq	%rsi, 40(%rsp)
	leaq	gather.scan.0(%rip), %rdi
	leaq	32(%rsp), %rsi
	movq	%rbp, 48(%rsp)
	movq	$0, 56(%rsp)
	movq	$1, 64(%rsp)
	call	sidecheck_ahead_begin@PLT
	movq	%rax, %r9
	testq	%rax, %rax
	je	.L11
	xorl	%r8d, %r8d
	xorl	%r14d, %r14d
	xorl	%edx, %edx
	movabsq	$-8775366530925146571, %r15
.L8:
	movq	%r8, %rsi
	movq	%r9, %rdi
	movq	%rdx, 24(%rsp)
	movq	%r8, 16(%rsp)
	movq	%r9, 8(%rsp)
	call	sidecheck_ahead_next@PLT
	movq	16(%rsp), %r8
	movq	8(%rsp), %r9
	movq	24(%rsp), %rdx
	movq	%rax, %r10
	cmpq	%r8, %rax
	je	.L10
	leaq	0(,%r8,4), %rdi
	movq	%rbp, %rax
	leaq	(%r10,%r14), %rcx
	subq	%rdi, %rax
	leaq	0(%rbp,%r14,4), %rsi
	leaq	(%rax,%rcx,4), %rdi
#APP
	.p2align 6,,63
	.p2align 4,,10
	.p2align 3
#NO_APP
.L7:
	leaq	(%rdx,%rdx,2), %rcx
	addq	$4, %rsi
	movq	%rcx, %rax
	imulq	%r15
	movq	%rcx, %rax
	sarq	$63, %rax
	addq	%rcx, %rdx
	sarq	$19, %rdx
	subq	%rax, %rdx
	imulq	$1000003, %rdx, %rax
	subq	%rax, %rcx
	movslq	-4(%rsi), %rax
	movq	%rcx, %rdx
	movslq	(%rbx,%rax,4), %rax
	addq	%rax, %rdx
	cmpq	%rsi, %rdi
	jne	.L7
	subq	%r8, %r14
	movq	%r10, %r8
	addq	%r10, %r14
	jmp	.L8
	.p2align 4,,10
	.p2align 3
.L11:
	xorl	%r14d, %r14d
	xorl	%edx, %edx
.L10:
	cmpq	%r14, %r13
	jle	.L1
	movabsq	$-8775366530925146571, %rdi
	.p2align 4,,10
	.p2align 3
.L6:
	movslq	0(%rbp,%r14,4), %rcx
	testl	%ecx, %ecx
	js	.L4
	cmpq	%r12, %rcx
	jge	.L4
	leaq	(%rdx,%rdx,2), %rsi
	addq	$1, %r14
	movq	%rsi, %rax
	imulq	%rdi
	movq	%rsi, %rax
	sarq	$63, %rax
	addq	%rsi, %rdx
	sarq	$19, %rdx
	subq	%rax, %rdx
	imulq	$1000003, %rdx, %rax
	subq	%rax, %rsi
	movslq	(%rbx,%rcx,4), %rax
	movq	%rsi, %rdx
	addq	%rax, %rdx
	cmpq	%r14, %r13
	jne	.L6
.L1:
	addq	$88, %rsp
	.cfi_def_cfa_offset 56
	movq	%rdx, %rax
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
.L25:
	.cfi_restore 3
	.cfi_restore 6
	.cfi_restore 12
	.cfi_restore 13
	.cfi_restore 14
	.cfi_restore 15
	xorl	%eax, %eax
	ret
.L4:
	.cfi_def_cfa_offset 144
	.cfi_offset 3, -56
	.cfi_offset 6, -48
	.cfi_offset 12, -40
	.cfi_offset 13, -32
	.cfi_offset 14, -24
	.cfi_offset 15, -16
	leaq	__PRETTY_FUNCTION__.4(%rip), %rcx
	movl	$15, %edx
	leaq	.LC0(%rip), %rsi
	leaq	.LC1(%rip), %rdi
	call	__assert_fail@PLT
	.cfi_endproc
.LFE1:
	.size	gather, .-gather
	.section	.rodata.str1.1
.LC3:
	.string	"COSTLY(angles[i])"
	.text
	.p2align 4
	.globl	in_strips
	.type	in_strips, @function
in_strips:
.LFB2:
	.cfi_startproc
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	movq	%rsi, %r14
	pushq	%r13
	.cfi_def_cfa_offset 24
	.cfi_offset 13, -24
	pushq	%r12
	.cfi_def_cfa_offset 32
	.cfi_offset 12, -32
	pushq	%rbp
	.cfi_def_cfa_offset 40
	.cfi_offset 6, -40
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 48
	.cfi_offset 3, -48
	subq	$32, %rsp
	.cfi_def_cfa_offset 80
	movq	sidecheck_thread@gottpoff(%rip), %r12
	movq	%fs:(%r12), %rax
	testq	%rax, %rax
	jg	.L27
	movabsq	$4611686018427387904, %rax
	movq	%rax, %fs:(%r12)
	movq	%fs:8(%r12), %rax
	movq	%fs:16(%r12), %rcx
	leaq	592(%rax), %rdx
	cmpq	%rdx, %rcx
	jb	.L62
.L28:
	leaq	in_strips.slice.0(%rip), %rcx
	movq	%rcx, (%rax)
	movq	$64, 8(%rax)
	movq	$0, 16(%rax)
	movq	$0, 24(%rax)
	movq	$0, 32(%rax)
	movq	$0, 40(%rax)
	movq	$0, 48(%rax)
	movq	$0, 56(%rax)
	movq	$0, 64(%rax)
	movq	$0, 72(%rax)
	movq	%rdx, %fs:8(%r12)
.L29:
	movq	$-1, %rbx
	xorl	%r13d, %r13d
	jmp	.L30
#APP
	.p2align 6,,63
	.p2align 4,,10
	.p2align 3
#NO_APP
.L65:
	leaq	(%rax,%rbx,8), %rdx
	leaq	(%rax,%rbx), %rcx
.L41:
	movsd	%xmm2, 80(%rdx)
	movb	$1, 16(%rcx)
.L33:
	mulsd	.LC4(%rip), %xmm2
	addq	$1, %r13
	addq	$8, %rbp
	movsd	%xmm2, -8(%rbp)
.L30:
	cmpq	$63, %rbx
	je	.L63
	addq	$1, %rbx
	cmpq	%r14, %r13
	jge	.L64
	movsd	0(%rbp), %xmm2
	testq	%rax, %rax
	jne	.L65
.L32:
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
	movsd	8(%rsp), %xmm2
	mulsd	%xmm0, %xmm1
	pxor	%xmm0, %xmm0
	comisd	%xmm0, %xmm1
	jb	.L66
	xorl	%eax, %eax
	jmp	.L33
	.p2align 4,,10
	.p2align 3
.L64:
	testq	%rax, %rax
	je	.L39
.L40:
	leaq	1(%rbx), %rdx
	leaq	88(%rax,%rbx,8), %rcx
	movq	%rcx, %fs:8(%r12)
	movq	%rdx, 8(%rax)
	movq	$0, %fs:(%r12)
.L39:
	movq	%fs:24(%r12), %rax
	testq	%rax, %rax
	jne	.L67
	addq	$32, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 48
	popq	%rbx
	.cfi_def_cfa_offset 40
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L27:
	.cfi_restore_state
	subq	$592, %rax
	movq	%rax, %fs:(%r12)
	xorl	%eax, %eax
	jmp	.L29
	.p2align 4,,10
	.p2align 3
.L63:
	testq	%rax, %rax
	je	.L35
	leaq	592(%rax), %rdx
	movq	%rdx, %fs:8(%r12)
	movq	$64, 8(%rax)
	movq	$0, %fs:(%r12)
.L35:
	movq	%fs:(%r12), %rax
	testq	%rax, %rax
	jg	.L36
	movabsq	$4611686018427387904, %rax
	movq	%rax, %fs:(%r12)
	movq	%fs:8(%r12), %rax
	movq	%fs:16(%r12), %rcx
	leaq	592(%rax), %rdx
	cmpq	%rdx, %rcx
	jb	.L68
.L37:
	leaq	in_strips.slice.0(%rip), %rsi
	movq	%rsi, (%rax)
	movq	$64, 8(%rax)
	movq	$0, 16(%rax)
	movq	$0, 24(%rax)
	movq	$0, 32(%rax)
	movq	$0, 40(%rax)
	movq	$0, 48(%rax)
	movq	$0, 56(%rax)
	movq	$0, 64(%rax)
	movq	$0, 72(%rax)
	movq	%rdx, %fs:8(%r12)
	cmpq	%r14, %r13
	jge	.L46
	movsd	0(%rbp), %xmm2
	movq	%rax, %rcx
	movq	%rax, %rdx
	xorl	%ebx, %ebx
	jmp	.L41
	.p2align 4,,10
	.p2align 3
.L67:
	addq	$32, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 48
	popq	%rbx
	.cfi_def_cfa_offset 40
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	jmp	sidecheck_join@PLT
.L36:
	.cfi_restore_state
	subq	$592, %rax
	movq	%rax, %fs:(%r12)
.L61:
	cmpq	%r14, %r13
	jge	.L39
	movsd	0(%rbp), %xmm2
	xorl	%ebx, %ebx
	jmp	.L32
.L46:
	xorl	%ebx, %ebx
	jmp	.L40
.L66:
	call	sidecheck_failing@PLT
	leaq	__PRETTY_FUNCTION__.3(%rip), %rcx
	movl	$23, %edx
	leaq	.LC0(%rip), %rsi
	leaq	.LC3(%rip), %rdi
	call	__assert_fail@PLT
.L62:
	movl	$9253, %esi
	movl	$592, %edi
	call	sidecheck_reserve_strip@PLT
	leaq	592(%rax), %rdx
	testq	%rax, %rax
	jne	.L28
	xorl	%eax, %eax
	jmp	.L29
.L68:
	movl	$9253, %esi
	movl	$592, %edi
	call	sidecheck_reserve_strip@PLT
	leaq	592(%rax), %rdx
	testq	%rax, %rax
	jne	.L37
	jmp	.L61
	.cfi_endproc
.LFE2:
	.size	in_strips, .-in_strips
	.section	.rodata.str1.1
.LC6:
	.string	"COSTLY(angle)"
	.text
	.p2align 4
	.globl	by_value
	.type	by_value, @function
by_value:
.LFB3:
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	movq	%rsi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	movq	%rdi, %rbx
	subq	$32, %rsp
	.cfi_def_cfa_offset 64
	movq	sidecheck_thread@gottpoff(%rip), %rbp
	movq	%fs:0(%rbp), %rax
	testq	%rax, %rax
	jg	.L70
	movl	$16, %edi
	movsd	%xmm0, 8(%rsp)
	call	sidecheck_reserve@PLT
	movsd	8(%rsp), %xmm0
	testq	%rax, %rax
	je	.L71
	leaq	by_value.slice.0(%rip), %rcx
	leaq	16(%rax), %rdi
	movq	%rcx, (%rax)
	movsd	%xmm0, 8(%rax)
	call	sidecheck_publish@PLT
.L74:
	testq	%r12, %r12
	jle	.L73
	movsd	.LC4(%rip), %xmm2
	movsd	.LC7(%rip), %xmm1
	movq	%rbx, %rax
	leaq	(%rbx,%r12,8), %rdx
#APP
	.p2align 5,,31
	.p2align 4,,10
	.p2align 3
#NO_APP
.L75:
	movsd	(%rax), %xmm0
	addq	$8, %rax
	mulsd	%xmm2, %xmm0
	addsd	%xmm1, %xmm0
	movsd	%xmm0, -8(%rax)
	cmpq	%rdx, %rax
	jne	.L75
.L73:
	movq	%fs:24(%rbp), %rax
	movsd	(%rbx), %xmm0
	testq	%rax, %rax
	jne	.L85
	addq	$32, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L70:
	.cfi_restore_state
	subq	$16, %rax
	movq	%rax, %fs:0(%rbp)
.L71:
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
	jnb	.L74
	leaq	__PRETTY_FUNCTION__.2(%rip), %rcx
	movl	$29, %edx
	leaq	.LC0(%rip), %rsi
	leaq	.LC6(%rip), %rdi
	call	__assert_fail@PLT
	.p2align 4,,10
	.p2align 3
.L85:
	movsd	%xmm0, 8(%rsp)
	call	sidecheck_join@PLT
	movsd	8(%rsp), %xmm0
	addq	$32, %rsp
	.cfi_def_cfa_offset 32
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE3:
	.size	by_value, .-by_value
	.section	.rodata.str1.1
.LC9:
	.string	"all_zero(cells, size)"
	.text
	.p2align 4
	.globl	sent_early
	.type	sent_early, @function
sent_early:
.LFB4:
	.cfi_startproc
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	movq	%rdi, %r14
	pushq	%r13
	.cfi_def_cfa_offset 24
	.cfi_offset 13, -24
	movq	%rsi, %r13
	pushq	%r12
	.cfi_def_cfa_offset 32
	.cfi_offset 12, -32
	movq	%rcx, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 40
	.cfi_offset 6, -40
	movq	sidecheck_thread@gottpoff(%rip), %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 48
	.cfi_offset 3, -48
	movq	%rdx, %rbx
	movq	%fs:0(%rbp), %rax
	testq	%rax, %rax
	jg	.L87
	movl	$48, %edi
	call	sidecheck_reserve@PLT
	movq	%rax, %rdi
	testq	%rax, %rax
	je	.L107
	xorl	%edx, %edx
	testq	%r13, %r13
	leaq	48(%rdi), %rsi
	movl	$1, %ecx
	cmovns	%r13, %rdx
	leaq	sent_early.slice.0(%rip), %rax
	movq	%rax, (%rdi)
	movabsq	$17592186044416, %rax
	cmpq	%rax, %rdx
	movq	%r13, 32(%rdi)
	cmova	%rax, %rdx
	movq	%r14, 40(%rdi)
	movq	%rdx, 24(%rdi)
	addq	$1, %rdx
	call	sidecheck_dispatch@PLT
	testq	%r12, %r12
	jle	.L90
.L89:
	movsd	.LC4(%rip), %xmm2
	movsd	.LC7(%rip), %xmm1
	xorl	%edx, %edx
#APP
	.p2align 5,,31
	.p2align 4,,10
	.p2align 3
#NO_APP
.L95:
	movsd	(%rbx,%rdx,8), %xmm0
	mulsd	%xmm2, %xmm0
	addsd	%xmm1, %xmm0
	movsd	%xmm0, (%rbx,%rdx,8)
	addq	$1, %rdx
	cmpq	%rdx, %r12
	jg	.L95
.L90:
	testl	%eax, %eax
	je	.L94
	movq	$0, %fs:0(%rbp)
.L93:
	movq	%fs:24(%rbp), %rax
	testq	%rax, %rax
	jne	.L109
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L87:
	.cfi_restore_state
	subq	$48, %rax
	movq	%rax, %fs:0(%rbp)
.L107:
	xorl	%eax, %eax
	testq	%r12, %r12
	jg	.L89
	.p2align 4,,10
	.p2align 3
.L94:
	xorl	%eax, %eax
	testq	%r13, %r13
	jle	.L93
	movl	(%r14,%rax,4), %edx
	testl	%edx, %edx
	jne	.L96
#APP
	.p2align 5,,31
	.p2align 4,,10
	.p2align 3
#NO_APP
.L110:
	addq	$1, %rax
	cmpq	%rax, %r13
	je	.L93
	movl	(%r14,%rax,4), %edx
	testl	%edx, %edx
	je	.L110
.L96:
	leaq	__PRETTY_FUNCTION__.1(%rip), %rcx
	movl	$38, %edx
	leaq	.LC0(%rip), %rsi
	leaq	.LC9(%rip), %rdi
	call	__assert_fail@PLT
	.p2align 4,,10
	.p2align 3
.L109:
	popq	%rbx
	.cfi_def_cfa_offset 40
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	jmp	sidecheck_join@PLT
	.cfi_endproc
.LFE4:
	.size	sent_early, .-sent_early
	.section	.rodata.str1.1
.LC11:
	.string	"has_no_negative(list)"
	.text
	.p2align 4
	.globl	in_place
	.type	in_place, @function
in_place:
.LFB6:
	.cfi_startproc
	pushq	%r13
	.cfi_def_cfa_offset 16
	.cfi_offset 13, -16
	movq	%rdx, %r13
	pushq	%r12
	.cfi_def_cfa_offset 24
	.cfi_offset 12, -24
	pushq	%rbp
	.cfi_def_cfa_offset 32
	.cfi_offset 6, -32
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 40
	.cfi_offset 3, -40
	movq	%rsi, %rbx
	subq	$8, %rsp
	.cfi_def_cfa_offset 48
	movq	sidecheck_thread@gottpoff(%rip), %r12
	movq	%fs:(%r12), %rax
	testq	%rax, %rax
	jg	.L112
	movl	$16, %edi
	call	sidecheck_reserve@PLT
	testq	%rax, %rax
	je	.L113
	leaq	in_place.slice.0(%rip), %rcx
	leaq	16(%rax), %rdi
	movq	%rcx, (%rax)
	movq	%rbp, 8(%rax)
	call	sidecheck_publish@PLT
.L116:
	testq	%r13, %r13
	jle	.L115
	movsd	.LC4(%rip), %xmm2
	movsd	.LC7(%rip), %xmm1
	movq	%rbx, %rax
	leaq	(%rbx,%r13,8), %rdx
#APP
	.p2align 5,,31
	.p2align 4,,10
	.p2align 3
#NO_APP
.L119:
	movsd	(%rax), %xmm0
	addq	$8, %rax
	mulsd	%xmm2, %xmm0
	addsd	%xmm1, %xmm0
	movsd	%xmm0, -8(%rax)
	cmpq	%rdx, %rax
	jne	.L119
.L115:
	movq	%fs:24(%r12), %rax
	testq	%rax, %rax
	jne	.L130
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 40
	popq	%rbx
	.cfi_def_cfa_offset 32
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L112:
	.cfi_restore_state
	subq	$16, %rax
	movq	%rax, %fs:(%r12)
.L113:
	testq	%rbp, %rbp
	jne	.L118
	jmp	.L116
#APP
	.p2align 5,,31
	.p2align 4,,10
	.p2align 3
#NO_APP
.L131:
	movq	0(%rbp), %rbp
	testq	%rbp, %rbp
	je	.L116
.L118:
	movl	8(%rbp), %eax
	testl	%eax, %eax
	jns	.L131
	leaq	__PRETTY_FUNCTION__.0(%rip), %rcx
	movl	$49, %edx
	leaq	.LC0(%rip), %rsi
	leaq	.LC11(%rip), %rdi
	call	__assert_fail@PLT
	.p2align 4,,10
	.p2align 3
.L130:
	addq	$8, %rsp
	.cfi_def_cfa_offset 40
	popq	%rbx
	.cfi_def_cfa_offset 32
	popq	%rbp
	.cfi_def_cfa_offset 24
	popq	%r12
	.cfi_def_cfa_offset 16
	popq	%r13
	.cfi_def_cfa_offset 8
	jmp	sidecheck_join@PLT
	.cfi_endproc
.LFE6:
	.size	in_place, .-in_place
	.p2align 4
	.type	gather.scan.0, @function
gather.scan.0:
.LFB7:
	.cfi_startproc
	movq	%rsi, %rax
	movq	32(%rdi), %rsi
	movq	(%rdi), %r8
	movq	8(%rdi), %r9
	movq	16(%rdi), %rcx
	imulq	%rax, %rsi
	addq	24(%rdi), %rsi
	cmpq	%rdx, %rax
	je	.L132
	movq	%rsi, %rdi
	subq	%rax, %rsi
	subq	%rax, %rdi
	leaq	(%rcx,%rdi,4), %rdi
	jmp	.L135
#APP
	.p2align 6,,47
	.p2align 4,,10
	.p2align 3
#NO_APP
.L136:
	movslq	(%rdi,%rax,4), %rcx
	testl	%ecx, %ecx
	js	.L132
	cmpq	%rcx, %r9
	jle	.L132
	addq	$1, %rax
	cmpq	%rax, %rdx
	je	.L132
.L135:
	leaq	(%rsi,%rax), %rcx
	cmpq	%rcx, %r8
	jg	.L136
.L132:
	ret
	.cfi_endproc
.LFE7:
	.size	gather.scan.0, .-gather.scan.0
	.p2align 4
	.type	in_strips.slice.0, @function
in_strips.slice.0:
.LFB8:
	.cfi_startproc
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	pushq	%r13
	.cfi_def_cfa_offset 24
	.cfi_offset 13, -24
	pushq	%r12
	.cfi_def_cfa_offset 32
	.cfi_offset 12, -32
	pushq	%rbp
	.cfi_def_cfa_offset 40
	.cfi_offset 6, -40
	pushq	%rbx
	.cfi_def_cfa_offset 48
	.cfi_offset 3, -48
	subq	$32, %rsp
	.cfi_def_cfa_offset 80
	movq	8(%rdi), %r12
	testq	%r12, %r12
	je	.L138
	movq	%rdi, %rbx
	leaq	16(%rdi), %rbp
	leaq	16(%rdi,%r12), %r14
	movl	%esi, %r13d
.L139:
	testb	$1, 0(%rbp)
	je	.L140
	leaq	0(,%rbx,8), %rdx
	movq	%rbx, %rax
	leaq	24(%rsp), %rdi
	subq	%rdx, %rax
	leaq	16(%rsp), %rsi
	movsd	-48(%rax,%rbp,8), %xmm0
	call	sincos@PLT
	movsd	16(%rsp), %xmm1
	movsd	24(%rsp), %xmm0
	movsd	%xmm1, 8(%rsp)
	call	atan2@PLT
	movsd	8(%rsp), %xmm1
	mulsd	%xmm0, %xmm1
	pxor	%xmm0, %xmm0
	comisd	%xmm0, %xmm1
	jb	.L151
.L140:
	addq	$1, %rbp
	cmpq	%r14, %rbp
	jne	.L139
.L138:
	leaq	80(,%r12,8), %rax
.L137:
	addq	$32, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 48
	popq	%rbx
	.cfi_def_cfa_offset 40
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
.L151:
	.cfi_restore_state
	testl	%r13d, %r13d
	jne	.L152
	xorl	%eax, %eax
	jmp	.L137
.L152:
	leaq	__PRETTY_FUNCTION__.3(%rip), %rcx
	movl	$23, %edx
	leaq	.LC0(%rip), %rsi
	leaq	.LC3(%rip), %rdi
	call	__assert_fail@PLT
	.cfi_endproc
.LFE8:
	.size	in_strips.slice.0, .-in_strips.slice.0
	.p2align 4
	.type	by_value.slice.0, @function
by_value.slice.0:
.LFB9:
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
	jb	.L159
	movl	$16, %eax
.L153:
	addq	$32, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
.L159:
	.cfi_restore_state
	testl	%ebx, %ebx
	jne	.L160
	xorl	%eax, %eax
	jmp	.L153
.L160:
	leaq	__PRETTY_FUNCTION__.2(%rip), %rcx
	movl	$29, %edx
	leaq	.LC0(%rip), %rsi
	leaq	.LC6(%rip), %rdi
	call	__assert_fail@PLT
	.cfi_endproc
.LFE9:
	.size	by_value.slice.0, .-by_value.slice.0
	.p2align 4
	.type	sent_early.slice.0, @function
sent_early.slice.0:
.LFB10:
	.cfi_startproc
	movq	24(%rdi), %r8
	xorl	%eax, %eax
	testl	%esi, %esi
	cmove	8(%rdi), %rax
	movq	$-1, %rdx
	movq	40(%rdi), %rcx
	cmpq	%r8, %rax
	cmova	%r8, %rax
	testl	%esi, %esi
	cmove	16(%rdi), %rdx
	cmpq	%r8, %rdx
	cmova	%r8, %rdx
	cmpq	%rdx, %rax
	je	.L163
	movq	%rdx, %rdi
	subq	%rax, %rdi
	andl	$3, %edi
	je	.L162
	cmpq	$1, %rdi
	je	.L178
	cmpq	$2, %rdi
	je	.L179
	movl	(%rcx,%rax,4), %r11d
	testl	%r11d, %r11d
	jne	.L164
	addq	$1, %rax
.L179:
	movl	(%rcx,%rax,4), %r10d
	testl	%r10d, %r10d
	jne	.L164
	addq	$1, %rax
.L178:
	movl	(%rcx,%rax,4), %r9d
	testl	%r9d, %r9d
	jne	.L164
	addq	$1, %rax
	cmpq	%rax, %rdx
	je	.L163
.L162:
	movl	(%rcx,%rax,4), %r9d
	testl	%r9d, %r9d
	jne	.L164
	movl	4(%rcx,%rax,4), %r8d
	leaq	1(%rax), %rdi
	testl	%r8d, %r8d
	jne	.L164
	movl	8(%rcx,%rax,4), %r8d
	testl	%r8d, %r8d
	jne	.L164
	movl	8(%rcx,%rdi,4), %eax
	testl	%eax, %eax
	jne	.L164
	leaq	3(%rdi), %rax
	cmpq	%rax, %rdx
	jne	.L162
.L163:
	movl	$48, %eax
	ret
.L164:
	testl	%esi, %esi
	jne	.L188
	xorl	%eax, %eax
	ret
.L188:
	pushq	%rax
	.cfi_def_cfa_offset 16
	leaq	__PRETTY_FUNCTION__.1(%rip), %rcx
	movl	$38, %edx
	leaq	.LC0(%rip), %rsi
	leaq	.LC9(%rip), %rdi
	call	__assert_fail@PLT
	.cfi_endproc
.LFE10:
	.size	sent_early.slice.0, .-sent_early.slice.0
	.p2align 4
	.type	in_place.slice.0, @function
in_place.slice.0:
.LFB11:
	.cfi_startproc
	movq	8(%rdi), %rax
	testq	%rax, %rax
	jne	.L190
	jmp	.L191
#APP
	.p2align 5,,31
	.p2align 4,,10
	.p2align 3
#NO_APP
.L201:
	movq	(%rax), %rax
	testq	%rax, %rax
	je	.L191
.L190:
	movl	8(%rax), %edx
	testl	%edx, %edx
	jns	.L201
	testl	%esi, %esi
	je	.L193
	pushq	%rax
	.cfi_def_cfa_offset 16
	leaq	__PRETTY_FUNCTION__.0(%rip), %rcx
	movl	$49, %edx
	leaq	.LC0(%rip), %rsi
	leaq	.LC11(%rip), %rdi
	call	__assert_fail@PLT
	.p2align 4,,10
	.p2align 3
.L191:
	.cfi_def_cfa_offset 8
	movl	$16, %eax
	ret
.L193:
	xorl	%eax, %eax
	ret
	.cfi_endproc
.LFE11:
	.size	in_place.slice.0, .-in_place.slice.0
	.section	.rodata
	.align 8
	.type	__PRETTY_FUNCTION__.0, @object
	.size	__PRETTY_FUNCTION__.0, 9
__PRETTY_FUNCTION__.0:
	.string	"in_place"
	.align 8
	.type	__PRETTY_FUNCTION__.1, @object
	.size	__PRETTY_FUNCTION__.1, 11
__PRETTY_FUNCTION__.1:
	.string	"sent_early"
	.align 8
	.type	__PRETTY_FUNCTION__.2, @object
	.size	__PRETTY_FUNCTION__.2, 9
__PRETTY_FUNCTION__.2:
	.string	"by_value"
	.align 8
	.type	__PRETTY_FUNCTION__.3, @object
	.size	__PRETTY_FUNCTION__.3, 10
__PRETTY_FUNCTION__.3:
	.string	"in_strips"
	.type	__PRETTY_FUNCTION__.4, @object
	.size	__PRETTY_FUNCTION__.4, 7
__PRETTY_FUNCTION__.4:
	.string	"gather"
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC4:
	.long	0
	.long	1071644672
	.align 8
.LC7:
	.long	0
	.long	1072693248
	.weak	sidecheck_failing
	.section	.note.GNU-stack,"",@progbits
