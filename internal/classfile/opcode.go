package classfile

// An Op is an opcode.
type Op uint8

// The opcodes that are told apart, and the ends of their families.
const (
	AconstNull      Op = 1
	IconstM1        Op = 2
	Iconst0         Op = 3
	Lconst0         Op = 9
	Fconst0         Op = 11
	Dconst0         Op = 14
	Dconst1         Op = 15
	Bipush          Op = 16
	Sipush          Op = 17
	Ldc             Op = 18
	Ldc2W           Op = 20
	Iload           Op = 21
	Iload0          Op = 26
	Aload3          Op = 45
	Iaload          Op = 46
	Saload          Op = 53
	Istore          Op = 54
	Istore0         Op = 59
	Astore3         Op = 78
	Iastore         Op = 79
	Sastore         Op = 86
	Pop             Op = 87
	Pop2            Op = 88
	Dup             Op = 89
	Dup2X2          Op = 94
	Swap            Op = 95
	Iadd            Op = 96
	Ladd            Op = 97
	Fadd            Op = 98
	Dadd            Op = 99
	Isub            Op = 100
	Lsub            Op = 101
	Fsub            Op = 102
	Dsub            Op = 103
	Iinc            Op = 132
	I2l             Op = 133
	I2s             Op = 147
	Lcmp            Op = 148
	Dcmpg           Op = 152
	Ifeq            Op = 153
	Ifne            Op = 154
	Iflt            Op = 155
	Ifge            Op = 156
	Ifgt            Op = 157
	Ifle            Op = 158
	IfIcmpeq        Op = 159
	IfIcmple        Op = 164
	IfAcmpeq        Op = 165
	IfAcmpne        Op = 166
	Goto            Op = 167
	Jsr             Op = 168
	Ret             Op = 169
	Tableswitch     Op = 170
	Lookupswitch    Op = 171
	Ireturn         Op = 172
	Return          Op = 177
	Getstatic       Op = 178
	Putstatic       Op = 179
	Getfield        Op = 180
	Putfield        Op = 181
	Invokevirtual   Op = 182
	Invokespecial   Op = 183
	Invokestatic    Op = 184
	Invokeinterface Op = 185
	Invokedynamic   Op = 186
	New             Op = 187
	Newarray        Op = 188
	Anewarray       Op = 189
	Arraylength     Op = 190
	Athrow          Op = 191
	Checkcast       Op = 192
	Instanceof      Op = 193
	Monitorenter    Op = 194
	Monitorexit     Op = 195
	Wide            Op = 196
	Multianewarray  Op = 197
	Ifnull          Op = 198
	Ifnonnull       Op = 199
	GotoW           Op = 200
	JsrW            Op = 201
)

// String returns the mnemonic.
func (op Op) String() string { return opcodes[op].name }

// In reports whether op lies in a family, with both ends included.
func (op Op) In(first, last Op) bool { return first <= op && op <= last }

// Stack counts the slots that op pops and pushes, apart from those that depend on its operand.
func (op Op) Stack() (pops, pushes int) { return opcodes[op].pops, opcodes[op].pushes }

// An operands value says what follows an opcode.
type operands uint8

const (
	none operands = iota
	signedByte
	signedShort
	byteIndex
	shortIndex
	paddedIndex
	local
	increment
	dimensions
	jump
	longJump
	table
	pairs
)

// opcodes is in the order of chapter 7 of the specification.
var opcodes = [256]struct {
	name         string
	operands     operands
	pops, pushes int
}{
	{"nop", none, 0, 0}, {"aconst_null", none, 0, 1}, {"iconst_m1", none, 0, 1}, {"iconst_0", none, 0, 1},
	{"iconst_1", none, 0, 1}, {"iconst_2", none, 0, 1}, {"iconst_3", none, 0, 1}, {"iconst_4", none, 0, 1},
	{"iconst_5", none, 0, 1}, {"lconst_0", none, 0, 2}, {"lconst_1", none, 0, 2}, {"fconst_0", none, 0, 1},
	{"fconst_1", none, 0, 1}, {"fconst_2", none, 0, 1}, {"dconst_0", none, 0, 2}, {"dconst_1", none, 0, 2},
	{"bipush", signedByte, 0, 1}, {"sipush", signedShort, 0, 1}, {"ldc", byteIndex, 0, 1}, {"ldc_w", shortIndex, 0, 1},
	{"ldc2_w", shortIndex, 0, 2}, {"iload", local, 0, 1}, {"lload", local, 0, 2}, {"fload", local, 0, 1},
	{"dload", local, 0, 2}, {"aload", local, 0, 1}, {"iload_0", none, 0, 1}, {"iload_1", none, 0, 1},
	{"iload_2", none, 0, 1}, {"iload_3", none, 0, 1}, {"lload_0", none, 0, 2}, {"lload_1", none, 0, 2},
	{"lload_2", none, 0, 2}, {"lload_3", none, 0, 2}, {"fload_0", none, 0, 1}, {"fload_1", none, 0, 1},
	{"fload_2", none, 0, 1}, {"fload_3", none, 0, 1}, {"dload_0", none, 0, 2}, {"dload_1", none, 0, 2},
	{"dload_2", none, 0, 2}, {"dload_3", none, 0, 2}, {"aload_0", none, 0, 1}, {"aload_1", none, 0, 1},
	{"aload_2", none, 0, 1}, {"aload_3", none, 0, 1}, {"iaload", none, 2, 1}, {"laload", none, 2, 2},
	{"faload", none, 2, 1}, {"daload", none, 2, 2}, {"aaload", none, 2, 1}, {"baload", none, 2, 1},
	{"caload", none, 2, 1}, {"saload", none, 2, 1}, {"istore", local, 1, 0}, {"lstore", local, 2, 0},
	{"fstore", local, 1, 0}, {"dstore", local, 2, 0}, {"astore", local, 1, 0}, {"istore_0", none, 1, 0},
	{"istore_1", none, 1, 0}, {"istore_2", none, 1, 0}, {"istore_3", none, 1, 0}, {"lstore_0", none, 2, 0},
	{"lstore_1", none, 2, 0}, {"lstore_2", none, 2, 0}, {"lstore_3", none, 2, 0}, {"fstore_0", none, 1, 0},
	{"fstore_1", none, 1, 0}, {"fstore_2", none, 1, 0}, {"fstore_3", none, 1, 0}, {"dstore_0", none, 2, 0},
	{"dstore_1", none, 2, 0}, {"dstore_2", none, 2, 0}, {"dstore_3", none, 2, 0}, {"astore_0", none, 1, 0},
	{"astore_1", none, 1, 0}, {"astore_2", none, 1, 0}, {"astore_3", none, 1, 0}, {"iastore", none, 3, 0},
	{"lastore", none, 4, 0}, {"fastore", none, 3, 0}, {"dastore", none, 4, 0}, {"aastore", none, 3, 0},
	{"bastore", none, 3, 0}, {"castore", none, 3, 0}, {"sastore", none, 3, 0}, {"pop", none, 1, 0},
	{"pop2", none, 2, 0}, {"dup", none, 1, 2}, {"dup_x1", none, 2, 3}, {"dup_x2", none, 3, 4}, {"dup2", none, 2, 4},
	{"dup2_x1", none, 3, 5}, {"dup2_x2", none, 4, 6}, {"swap", none, 2, 2}, {"iadd", none, 2, 1}, {"ladd", none, 4, 2},
	{"fadd", none, 2, 1}, {"dadd", none, 4, 2}, {"isub", none, 2, 1}, {"lsub", none, 4, 2}, {"fsub", none, 2, 1},
	{"dsub", none, 4, 2}, {"imul", none, 2, 1}, {"lmul", none, 4, 2}, {"fmul", none, 2, 1}, {"dmul", none, 4, 2},
	{"idiv", none, 2, 1}, {"ldiv", none, 4, 2}, {"fdiv", none, 2, 1}, {"ddiv", none, 4, 2}, {"irem", none, 2, 1},
	{"lrem", none, 4, 2}, {"frem", none, 2, 1}, {"drem", none, 4, 2}, {"ineg", none, 1, 1}, {"lneg", none, 2, 2},
	{"fneg", none, 1, 1}, {"dneg", none, 2, 2}, {"ishl", none, 2, 1}, {"lshl", none, 3, 2}, {"ishr", none, 2, 1},
	{"lshr", none, 3, 2}, {"iushr", none, 2, 1}, {"lushr", none, 3, 2}, {"iand", none, 2, 1}, {"land", none, 4, 2},
	{"ior", none, 2, 1}, {"lor", none, 4, 2}, {"ixor", none, 2, 1}, {"lxor", none, 4, 2}, {"iinc", increment, 0, 0},
	{"i2l", none, 1, 2}, {"i2f", none, 1, 1}, {"i2d", none, 1, 2}, {"l2i", none, 2, 1}, {"l2f", none, 2, 1},
	{"l2d", none, 2, 2}, {"f2i", none, 1, 1}, {"f2l", none, 1, 2}, {"f2d", none, 1, 2}, {"d2i", none, 2, 1},
	{"d2l", none, 2, 2}, {"d2f", none, 2, 1}, {"i2b", none, 1, 1}, {"i2c", none, 1, 1}, {"i2s", none, 1, 1},
	{"lcmp", none, 4, 1}, {"fcmpl", none, 2, 1}, {"fcmpg", none, 2, 1}, {"dcmpl", none, 4, 1}, {"dcmpg", none, 4, 1},
	{"ifeq", jump, 1, 0}, {"ifne", jump, 1, 0}, {"iflt", jump, 1, 0}, {"ifge", jump, 1, 0}, {"ifgt", jump, 1, 0},
	{"ifle", jump, 1, 0}, {"if_icmpeq", jump, 2, 0}, {"if_icmpne", jump, 2, 0}, {"if_icmplt", jump, 2, 0},
	{"if_icmpge", jump, 2, 0}, {"if_icmpgt", jump, 2, 0}, {"if_icmple", jump, 2, 0}, {"if_acmpeq", jump, 2, 0},
	{"if_acmpne", jump, 2, 0}, {"goto", jump, 0, 0}, {"jsr", jump, 0, 1}, {"ret", local, 0, 0},
	{"tableswitch", table, 1, 0}, {"lookupswitch", pairs, 1, 0}, {"ireturn", none, 1, 0}, {"lreturn", none, 2, 0},
	{"freturn", none, 1, 0}, {"dreturn", none, 2, 0}, {"areturn", none, 1, 0}, {"return", none, 0, 0},
	{"getstatic", shortIndex, 0, 0}, {"putstatic", shortIndex, 0, 0}, {"getfield", shortIndex, 0, 0},
	{"putfield", shortIndex, 0, 0}, {"invokevirtual", shortIndex, 0, 0}, {"invokespecial", shortIndex, 0, 0},
	{"invokestatic", shortIndex, 0, 0}, {"invokeinterface", paddedIndex, 0, 0}, {"invokedynamic", paddedIndex, 0, 0},
	{"new", shortIndex, 0, 1}, {"newarray", byteIndex, 1, 1}, {"anewarray", shortIndex, 1, 1},
	{"arraylength", none, 1, 1}, {"athrow", none, 1, 0}, {"checkcast", shortIndex, 1, 1},
	{"instanceof", shortIndex, 1, 1}, {"monitorenter", none, 1, 0}, {"monitorexit", none, 1, 0}, {"wide", none, 0, 0},
	{"multianewarray", dimensions, 0, 1}, {"ifnull", jump, 1, 0}, {"ifnonnull", jump, 1, 0},
	{"goto_w", longJump, 0, 0}, {"jsr_w", longJump, 0, 1},
}
