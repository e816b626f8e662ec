package com.example.script;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class ScriptCompiler extends ClassLoader implements Opcodes {

    private static final String NAME = "com/example/script/Compiled";

    Runnable compile(int steps) throws ReflectiveOperationException {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_8, ACC_PUBLIC, NAME, null, "java/lang/Object", new String[] { "java/lang/Runnable" });
        method(writer, "<init>", "java/lang/Object", "<init>");
        method(writer, "run", NAME, "step0");
        for (int step = 0; step < steps; step++) {
            method(writer, "step" + step, NAME, "step" + (step + 1));
        }
        method(writer, "step" + steps, null, null);
        byte[] bytes = writer.toByteArray();
        return (Runnable) defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance();
    }

    /** Adds a method with room for 16 variables that calls callee, if there is one. */
    private static void method(ClassWriter writer, String name, String owner, String callee) {
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC, name, "()V", null, null);
        if (callee != null) {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, owner, callee, "()V", false);
        }
        code.visitInsn(RETURN);
        code.visitMaxs(1, 16);
    }
}
