package classfile

import (
	"errors"
	"fmt"
)

const maxCode = 1<<16 - 1

// An Instruction is one decoded instruction. A wide one has the opcode that it widens.
type Instruction struct {
	PC      int
	Op      Op
	Index   int   // into the constant pool or the local variables, also for forms such as aload_0
	Value   int   // what bipush and sipush push, iinc adds, or the dimensions of multianewarray
	Targets []int // the PCs that it may jump to; a switch's default comes first
}

// IsLoad reports whether the instruction pushes local variable Index.
func (in Instruction) IsLoad() bool { return in.Op.In(Iload, Aload3) }

// IsStore reports whether the instruction pops into local variable Index.
func (in Instruction) IsStore() bool { return in.Op.In(Istore, Astore3) }

// FallsThrough reports whether the next instruction can follow. A subroutine is taken to return to its caller.
func (in Instruction) FallsThrough() bool {
	return in.Op != Goto && in.Op != GotoW && in.Op != Athrow && !in.Op.In(Ret, Return)
}

// Decode splits a method's code into instructions.
func Decode(code []byte) ([]Instruction, error) {
	if len(code) > maxCode {
		return nil, errors.New("more code than a method can have")
	}
	var decoded []Instruction
	c := &cursor{rest: code}
	for len(c.rest) > 0 {
		decoded = append(decoded, c.instruction(len(code)-len(c.rest)))
	}
	if c.err != nil {
		return nil, c.err
	}
	return decoded, nil
}

func (c *cursor) instruction(pc int) Instruction {
	in := Instruction{PC: pc, Op: Op(c.u1())}
	slot, step := c.u1, c.s1
	if in.Op == Wide {
		in.Op, slot, step = Op(c.u1()), c.u2, c.s2
	}
	switch opcodes[in.Op].operands {
	case signedByte:
		in.Value = c.s1()
	case signedShort:
		in.Value = c.s2()
	case byteIndex:
		in.Index = c.u1()
	case shortIndex:
		in.Index = c.u2()
	case paddedIndex:
		in.Index, _ = c.u2(), c.u2()
	case local:
		in.Index = slot()
	case increment:
		in.Index, in.Value = slot(), step()
	case dimensions:
		in.Index, in.Value = c.u2(), c.u1()
	case jump:
		in.Targets = []int{pc + c.s2()}
	case longJump:
		in.Targets = []int{pc + c.s4()}
	case table, pairs:
		in.Targets = c.switchTargets(in)
	}
	switch {
	case in.Op.String() == "":
		c.fail(fmt.Errorf("unknown opcode %d at %d", uint8(in.Op), pc))
	case in.Op.In(Iload0, Aload3):
		in.Index = int(in.Op-Iload0) % 4
	case in.Op.In(Istore0, Astore3):
		in.Index = int(in.Op-Istore0) % 4
	}
	return in
}

func (c *cursor) switchTargets(in Instruction) []int {
	c.take(uint32(3 - in.PC%4)) // the operands start at a multiple of four
	targets := []int{in.PC + c.s4()}
	if in.Op == Tableswitch {
		low, high := c.s4(), c.s4()
		for range c.fitting(high-low+1, 4) {
			targets = append(targets, in.PC+c.s4())
		}
		return targets
	}
	for range c.fitting(c.s4(), 8) {
		c.s4() // the case's value
		targets = append(targets, in.PC+c.s4())
	}
	return targets
}
