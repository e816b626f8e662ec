package io.glimpse;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

public class Attach implements ClassFileTransformer {

    public static void premain(String args, Instrumentation instrumentation) {
        instrumentation.addTransformer(new Attach());
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
        if (name == null || !name.startsWith("fi/kuura/") || name.endsWith("Main")) {
            return null;
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        new ClassReader(bytes).accept(
            new ClassVisitor(Opcodes.ASM9, writer) {
                @Override
                public MethodVisitor visitMethod(
                    int access,
                    String method,
                    String descriptor,
                    String signature,
                    String[] thrown
                ) {
                    return new MethodVisitor(
                        Opcodes.ASM9,
                        super.visitMethod(access, method, descriptor, signature, thrown)
                    ) {
                        @Override
                        public void visitCode() {
                            super.visitCode();
                            visitLdcInsn(method);
                            visitMethodInsn(
                                Opcodes.INVOKESTATIC,
                                "io/glimpse/Probe",
                                "onMethodEnter",
                                "(Ljava/lang/String;)V",
                                false
                            );
                        }
                    };
                }
            },
            0
        );
        return writer.toByteArray();
    }
}
