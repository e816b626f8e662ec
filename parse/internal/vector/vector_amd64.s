//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// LOOKUP replaces the bytes in v with their classes. Y15 holds 0x0f in every byte; tmp is overwritten.
#define LOOKUP(low, high, v, tmp) \
	VPSRLW  $4, v, tmp;     \
	VPAND   Y15, v, v;      \
	VPAND   Y15, tmp, tmp;  \
	VPSHUFB v, low, v;      \
	VPSHUFB tmp, high, tmp; \
	VPAND   tmp, v, v

// AHEAD points AX at the bytes of the next 32 KiB that are to be fetched for those at an address. The processor's own
// prefetching stops at the end of each page, and memory gives more from eight pages in turn than from one. CX is overwritten.
#define AHEAD(address) \
	LEAQ   address, AX;  \
	MOVL   AX, CX;       \
	ANDL   $0x7f00, CX;  \
	XORQ   CX, AX;       \
	IMUL3L $129, CX, CX; \
	SHRL   $3, CX;       \
	ANDL   $0x7f00, CX;  \
	LEAQ   0x8000(AX)(CX*1), AX

// FETCH brings 64 of those bytes into the second cache, and 64 that are soon due from there into the first.
#define FETCH(offset, address) \
	PREFETCHT1 offset(AX); \
	PREFETCHT0 (2048+offset)address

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

// PAIRS sets the bytes of v that end a pair, for the 32 at an offset, and those of feeds that are line feeds. Y0 and Y1 are overwritten.
#define PAIRS(offset, v, feeds) \
	VMOVDQU  (offset-1)(SI)(DI*1), v; \
	VMOVDQU  offset(SI)(DI*1), Y0;    \
	VPCMPEQB Y0, Y14, feeds;          \
	LOOKUP(Y10, Y11, v, Y1);          \
	LOOKUP(Y12, Y13, Y0, Y1);         \
	VPAND    Y0, v, v

// WRITE ends line R9 at the first bit of BX, clears the flags of the next, and goes on to that unless BX is 0.
// It is written either way, since a branch on that could not be predicted. The bit is then taken out of BX.
#define WRITE \
	TZCNTQ BX, AX;                          \
	LEAQ   1(AX)(DI*1), AX;                 \
	MOVQ   AX, Line_End(R8)(R9*Line__size); \
	SBBQ   $-1, R9;                         \
	BLSRQ  BX, BX

// ADVANCE goes on to the next 64 bytes.
#define ADVANCE(chunk) \
	ADDQ $64, DI; \
	CMPQ DI, R11; \
	JB   chunk;   \
	JMP  group

// func indexLines(b []byte, start int, p *Pairs, lines []Line) (count int, paired bool)
TEXT ·indexLines(SB), NOSPLIT, $0-73
	MOVB           $0, paired+72(FP)
	MOVQ           b_base+0(FP), SI
	MOVQ           b_len+8(FP), R12
	SUBQ           $const_group, R12
	MOVQ           start+24(FP), DI
	MOVQ           p+32(FP), DX
	VBROADCASTI128 (Pairs_First+Classes_low)(DX), Y10
	VBROADCASTI128 (Pairs_First+Classes_high)(DX), Y11
	VBROADCASTI128 (Pairs_Second+Classes_low)(DX), Y12
	VBROADCASTI128 (Pairs_Second+Classes_high)(DX), Y13
	SPLAT(0x0a, X14, Y14)
	SPLAT(0x0f, X15, Y15)
	MOVQ           lines_base+40(FP), R8
	MOVQ           lines_len+48(FP), R13
	XORL           R9, R9
	MOVQ           R9, (R8)
	MOVBLZX        ·wide(SB), R10

	TESTL      R10, R10
	JZ         group
	VSHUFI64X2 $0, Z10, Z10, Z16
	VSHUFI64X2 $0, Z11, Z11, Z17
	VSHUFI64X2 $0, Z12, Z12, Z18
	VSHUFI64X2 $0, Z13, Z13, Z19
	VSHUFI64X2 $0, Z14, Z14, Z20

	// A group of chunks ends at R11.
group:
	CMPQ  DI, R12
	JGT   done
	CMPQ  R9, R13
	JAE   done
	LEAQ  const_group(DI), R11
	AHEAD((SI)(DI*1))
	ANDQ  $-const_group, AX
	FETCH(0, (SI)(DI*1))
	FETCH(64, (SI)(DI*1))
	FETCH(128, (SI)(DI*1))
	FETCH(192, (SI)(DI*1))
	TESTL R10, R10
	JZ    chunk

	// VPERMB reads six bits of each byte. The tables are there four times over, so the upper two need no mask.
wideChunk:
	VMOVDQU64  -1(SI)(DI*1), Z0
	VMOVDQU64  (SI)(DI*1), Z1
	VPCMPEQB   Z1, Z20, K1
	VPSRLW     $4, Z0, Z2
	VPSRLW     $4, Z1, Z3
	VPERMB     Z16, Z0, Z0
	VPERMB     Z17, Z2, Z2
	VPERMB     Z18, Z1, Z1
	VPERMB     Z19, Z3, Z3
	VPTERNLOGD $0x80, Z2, Z1, Z0 // all three
	VPTESTMB   Z3, Z0, K2
	KMOVQ      K1, BX
	KMOVQ      K2, DX
	TESTQ      DX, DX
	JNZ        pairedLine

wideLine:
	WRITE
	JNZ wideLine

wideNext:
	ADVANCE(wideChunk)

chunk:
	PAIRS(0, Y2, Y4)
	PAIRS(32, Y3, Y5)
	MASK(Y4, Y5, BX)
	VPOR   Y2, Y3, Y0
	VPTEST Y0, Y0
	JNZ    pairs

line:
	WRITE
	JNZ line

next:
	ADVANCE(chunk)

done:
	MOVQ R9, count+64(FP)
	VZEROUPPER
	RET

pairs:
	VPXOR    Y0, Y0, Y0
	VPCMPEQB Y0, Y2, Y2
	VPCMPEQB Y0, Y3, Y3
	MASK(Y2, Y3, DX)
	NOTQ     DX

	// Each line takes the pairs up to its line feed, and the rest are the next line's.
pairedLine:
	MOVB    $1, paired+72(FP)
	BLSMSKQ BX, CX
	TESTQ   CX, DX
	SETNE   AL
	ORB     AL, Line_Marked(R8)(R9*Line__size)
	ANDNQ   DX, CX, DX
	WRITE
	JNZ     pairedLine
	TESTQ   DX, DX
	SETNE   AL
	ORB     AL, Line_Marked(R8)(R9*Line__size)
	TESTL   R10, R10
	JZ      next
	JMP     wideNext

// EITHER marks in v the bytes at an offset that equal those in Y14 or Y15. Y4 is overwritten.
#define EITHER(offset, v) \
	VPCMPEQB offset(SI), Y14, v;  \
	VPCMPEQB offset(SI), Y15, Y4; \
	VPOR     Y4, v, v

// LETTER goes on only if AL is one.
#define LETTER \
	ORB  $0x20, AL; \
	SUBB $0x61, AL; \
	CMPB AL, $26;   \
	JAE  done

// func findCalls(f *Form, b []byte, calls []Call) int
TEXT ·findCalls(SB), NOSPLIT, $0-64
	MOVQ         f+0(FP), R10
	MOVQ         b_base+8(FP), DI
	MOVQ         b_len+16(FP), R12
	LEAQ         -(const_longestCall+16)(DI)(R12*1), R12
	MOVQ         calls_base+32(FP), R8
	XORL         R9, R9
	VPBROADCASTB Form_stop(R10), Y14
	SPLAT(0x29, X15, Y15)

	// DI is the start of the line, R11 that of its text, and SI comes to its parenthesis.
line:
	CMPQ    DI, R12
	JGT     done
	CMPQ    R9, calls_len+40(FP)
	JAE     done
	MOVQ    (DI), AX
	ANDQ    Form_startMask(R10), AX
	CMPQ    AX, Form_start(R10)
	JNE     done
	MOVQ    Form_before(R10), R11
	ADDQ    DI, R11
	MOVBLZX (R11), AX
	LETTER
	MOVQ    R11, SI

	// BX counts the bytes before the first parenthesis or line break among 128, with no branch to mispredict.
search:
	AHEAD((SI))
	FETCH(0, (SI))
	FETCH(64, (SI))
	EITHER(0, Y0)
	EITHER(32, Y1)
	EITHER(64, Y2)
	EITHER(96, Y3)
	MASK(Y0, Y1, BX)
	MASK(Y2, Y3, DX)
	TZCNTQ  DX, DX
	ADDQ    $64, DX
	TZCNTQ  BX, BX
	CMOVQCS DX, BX

	ADDQ BX, SI
	MOVQ SI, R13
	SUBQ R11, R13
	CMPQ R13, $const_longestCall
	JAE  done
	CMPQ BX, $128
	JEQ  search
	CMPQ R13, $8
	JB   done
	MOVQ (SI), AX
	ANDQ Form_endMask(R10), AX
	CMPQ AX, Form_end(R10)
	JNE  done

	// The eight bytes before it, the last first, must be one to six digits, a colon and a letter.
	MOVQ      -8(SI), DX
	BSWAPQ    DX
	VMOVQ     DX, X0
	VPSUBB    zeros<>(SB), X0, X0
	VPMINUB   nines<>(SB), X0, X1
	VPCMPEQB  X0, X1, X0
	VPMOVMSKB X0, CX
	NOTL      CX
	TZCNTL    CX, CX
	JEQ       done
	SHLL      $3, CX
	CMPL      CX, $48
	JA        done
	MOVQ      DX, AX
	SHRQ      CX, AX
	CMPB      AL, $0x3a
	JNE       done
	SHRL      $8, AX
	LETTER

	// The hash is of those bytes, some from the middle, and the length.
	MOVQ   R13, AX
	SHRQ   $1, AX
	IMUL3Q $31, -4(R11)(AX*1), AX
	XORQ   AX, DX
	ADDQ   R13, DX
	MOVQ   $0x9e3779b97f4a7c15, AX
	IMULQ  AX, DX
	SHRQ   $40, DX
	BTSL   $31, DX
	MOVL   DX, Call_Hash(R8)(R9*Call__size)
	ADDQ   Form_around(R10), R13
	MOVL   R13, Call_Length(R8)(R9*Call__size)
	ADDQ   R13, DI
	INCQ   R9
	JMP    line

done:
	MOVQ R9, ret+56(FP)
	VZEROUPPER
	RET

DATA zeros<>(SB)/8, $0x3030303030303030
GLOBL zeros<>(SB), RODATA|NOPTR, $16
DATA nines<>(SB)/8, $0x0909090909090909
GLOBL nines<>(SB), RODATA|NOPTR, $16

// func equalChunks(a, b []byte) int
TEXT ·equalChunks(SB), NOSPLIT, $0-56
	MOVQ a_base+0(FP), SI
	MOVQ a_len+8(FP), BX
	MOVQ b_base+24(FP), DX
	ANDQ $-64, BX
	XORL DI, DI

chunk:
	CMPQ       DI, BX
	JAE        done
	AHEAD((SI)(DI*1))
	FETCH(0, (SI)(DI*1))
	VMOVDQU    (SI)(DI*1), Y0
	VMOVDQU    32(SI)(DI*1), Y1
	VPXOR      (DX)(DI*1), Y0, Y0
	VPXOR      32(DX)(DI*1), Y1, Y1
	VPOR       Y0, Y1, Y0
	VPTEST     Y0, Y0
	JNZ        done
	ADDQ       $64, DI
	JMP        chunk

done:
	MOVQ DI, ret+48(FP)
	VZEROUPPER
	RET

// AGREE sets the bytes of v where those at DI, past CX and an offset, agree with the template at DX.
#define AGREE(offset, v) \
	VMOVDQU  offset(DI)(CX*1), v;                    \
	VPAND    (Template_Mask+offset)(DX)(CX*1), v, v; \
	VPCMPEQB (Template_Value+offset)(DX)(CX*1), v, v

// func sortLines(t *Template, data []byte, index []Line) (maybe, own uint64)
TEXT ·sortLines(SB), NOSPLIT, $0-72
	MOVQ    t+0(FP), DX
	MOVQ    data_base+8(FP), SI
	MOVQ    index_base+32(FP), R8
	MOVQ    index_len+40(FP), R13
	LEAQ    -Line__size(R8)(R13*Line__size), R13
	MOVQ    Template_Classes(DX), R10
	VMOVDQU Template_Ends(DX), X2
	MOVL    Line_End(R8), R9
	XORL    R11, R11
	XORL    R12, R12
	MOVL    $1, R14

	// R8 is the entry above the line, DI its start, R9 its end, and R14 its bit in the results, R11 and R12.
	// No branch depends on whose the line is, since that could not be predicted.
line:
	CMPQ R8, R13
	JAE  done
	LEAQ (SI)(R9*1), DI
	ADDQ $Line__size, R8
	MOVL Line_End(R8), R9
	MOVQ $-64, CX

	// By the ordered step the block has left the core's cache.
	PREFETCHT0 4096(DI)
	PREFETCHT0 4160(DI)
	PREFETCHT0 4224(DI)

	// CX counts the bytes that agree. Most prefixes take one step.
compare:
	ADDQ   $64, CX
	AGREE(0, Y0)
	AGREE(32, Y1)
	MASK(Y0, Y1, BX)
	INCQ   BX
	JZ     compare
	TZCNTQ BX, BX
	ADDQ   BX, CX

	VPBROADCASTD -5(SI)(R9*1), X0
	VPCMPEQD     X0, X2, X0
	VMOVMSKPS    X0, BX
	MOVBLZX      (DI)(CX*1), AX
	MOVBLZX      (R10)(AX*1), AX
	TESTB        AL, Template_Others(DX)(CX*1)
	SETEQ        AL
	ORL          AX, BX
	LEAQ         (R11)(R14*1), AX
	CMOVQNE      AX, R11

	LEAQ    (R12)(R14*1), AX
	CMPQ    CX, Template_Length(DX)
	CMOVQEQ AX, R12
	ADDQ    R14, R14
	JMP     line

done:
	MOVQ R11, maybe+56(FP)
	MOVQ R12, own+64(FP)
	VZEROUPPER
	RET
