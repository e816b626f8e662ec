//go:build !purego

#include "textflag.h"

// LOOKUP replaces the bytes in v with their classes. Y15 holds 0x0f in every byte; tmp is overwritten.
#define LOOKUP(low, high, v, tmp) \
	VPSRLW  $4, v, tmp;     \
	VPAND   Y15, v, v;      \
	VPAND   Y15, tmp, tmp;  \
	VPSHUFB v, low, v;      \
	VPSHUFB tmp, high, tmp; \
	VPAND   tmp, v, v

// The processor's own prefetching stops at the end of each page.
#define AHEAD 4096

#define SPLAT(byte, x, y) \
	MOVL         $byte, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTB x, y

// func classesIn(b []byte, c *Classes) byte
TEXT ·classesIn(SB), NOSPLIT, $0-33
	MOVQ           b_base+0(FP), SI
	MOVQ           b_len+8(FP), CX
	MOVQ           c+24(FP), DX
	SPLAT(0x0f, X15, Y15)
	VBROADCASTI128 (DX), Y10
	VBROADCASTI128 16(DX), Y11

	// The last 32 bytes come first; the loop may overlap them.
	LEAQ    -32(SI)(CX*1), DI
	VMOVDQU (DI), Y2
	LOOKUP(Y10, Y11, Y2, Y1)

next:
	VMOVDQU (SI), Y0
	LOOKUP(Y10, Y11, Y0, Y1)
	VPOR    Y0, Y2, Y2
	ADDQ    $32, SI
	CMPQ    SI, DI
	JB      next

	// Fold 32 bytes into one.
	VEXTRACTI128 $1, Y2, X0
	VPOR         X0, X2, X2
	VPSRLDQ      $8, X2, X0
	VPOR         X0, X2, X2
	VMOVQ        X2, AX
	MOVQ         AX, BX
	SHRQ         $32, BX
	ORL          BX, AX
	MOVL         AX, BX
	SHRL         $16, BX
	ORL          BX, AX
	ORB          AH, AL
	MOVB         AL, ret+32(FP)
	VZEROUPPER
	RET

// MASK gathers the top bits of two vectors in r. AX is overwritten.
#define MASK(first, second, r) \
	VPMOVMSKB first, r;   \
	VPMOVMSKB second, AX; \
	SHLQ      $32, AX;    \
	ORQ       AX, r

// COUNT adds the line feeds in the mask BX to R8, and keeps the latest mask that had any in R9, with its offset in R10.
#define COUNT \
	POPCNTQ BX, AX; \
	CMOVQNE BX, R9; \
	CMOVQNE DI, R10; \
	ADDQ    AX, R8

// func skipLines(b []byte, first, second *Classes) (lastFeed, feeds int, found bool)
TEXT ·skipLines(SB), NOSPLIT, $0-57
	MOVQ           b_base+0(FP), SI
	MOVQ           b_len+8(FP), CX
	MOVQ           first+24(FP), DX
	VBROADCASTI128 (DX), Y10
	VBROADCASTI128 16(DX), Y11
	MOVQ           second+32(FP), DX
	VBROADCASTI128 (DX), Y12
	VBROADCASTI128 16(DX), Y13
	SPLAT(0x0a, X14, Y14)
	SPLAT(0x0f, X15, Y15)
	SUBQ           $64, CX
	XORL           DI, DI
	XORL           R8, R8
	MOVL           $1, R9
	XORL           R10, R10
	MOVB           $0, found+56(FP)

chunk:
	PREFETCHT0 AHEAD(SI)(DI*1)
	VMOVDQU  (SI)(DI*1), Y0
	VMOVDQU  32(SI)(DI*1), Y1
	VMOVDQU  1(SI)(DI*1), Y2
	VMOVDQU  33(SI)(DI*1), Y3
	VPCMPEQB Y0, Y14, Y4
	VPCMPEQB Y1, Y14, Y5
	MASK(Y4, Y5, BX)
	LOOKUP(Y10, Y11, Y0, Y4)
	LOOKUP(Y10, Y11, Y1, Y5)
	LOOKUP(Y12, Y13, Y2, Y6)
	LOOKUP(Y12, Y13, Y3, Y7)
	VPAND    Y2, Y0, Y0
	VPAND    Y3, Y1, Y1
	VPOR     Y0, Y1, Y2
	VPTEST   Y2, Y2
	JNZ      pair
	COUNT
	ADDQ     $64, DI
	CMPQ     DI, CX
	JLT      chunk
	JMP      done

pair:
	// Count only the line feeds up to the pair's first byte.
	VPXOR    Y2, Y2, Y2
	VPCMPEQB Y2, Y0, Y0
	VPCMPEQB Y2, Y1, Y1
	MASK(Y0, Y1, DX)
	NOTQ     DX
	BLSMSKQ  DX, DX
	ANDQ     DX, BX
	COUNT
	MOVB     $1, found+56(FP)

done:
	BSRQ R9, R9
	ADDQ R10, R9
	MOVQ R9, lastFeed+40(FP)
	MOVQ R8, feeds+48(FP)
	VZEROUPPER
	RET

// EITHER marks in v the bytes at an offset that equal those in Y14 or Y15. Y4 is overwritten.
#define EITHER(offset, v) \
	VPCMPEQB offset(SI), Y14, v;  \
	VPCMPEQB offset(SI), Y15, Y4; \
	VPOR     Y4, v, v

// func indexEither(b []byte, x, y byte) int
TEXT ·indexEither(SB), NOSPLIT, $0-40
	MOVQ         b_base+0(FP), SI
	MOVBLZX      x+24(FP), AX
	VMOVD        AX, X14
	VPBROADCASTB X14, Y14
	MOVBLZX      y+25(FP), AX
	VMOVD        AX, X15
	VPBROADCASTB X15, Y15
	PREFETCHT0   AHEAD(SI)
	PREFETCHT0   (AHEAD+64)(SI)
	EITHER(0, Y0)
	EITHER(32, Y1)
	EITHER(64, Y2)
	EITHER(96, Y3)
	MASK(Y0, Y1, BX)
	MASK(Y2, Y3, DX)
	TZCNTQ       DX, DX
	ADDQ         $64, DX
	TZCNTQ       BX, BX
	CMOVQCS      DX, BX
	MOVQ         BX, ret+32(FP)
	VZEROUPPER
	RET
