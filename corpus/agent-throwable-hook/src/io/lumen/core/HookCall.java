package io.lumen.core;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Inserts Spy.ON_BEFORE_METHOD.invoke(null, null) after the call of the super constructor. */
class HookCall extends MethodVisitor implements Opcodes {

    HookCall(MethodVisitor target) {
        super(ASM9, target);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
        super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
        if (owner.equals("java/lang/Object") && name.equals("<init>")) {
            super.visitFieldInsn(GETSTATIC, "io/lumen/spy/Spy", "ON_BEFORE_METHOD", "Ljava/lang/reflect/Method;");
            super.visitInsn(ACONST_NULL);
            super.visitInsn(ACONST_NULL);
            super.visitMethodInsn(
                INVOKEVIRTUAL,
                "java/lang/reflect/Method",
                "invoke",
                "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;",
                false
            );
            super.visitInsn(POP);
        }
    }
}
