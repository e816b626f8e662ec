package io.lumen.core;

import io.lumen.spy.Spy;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

public class Enhancer implements ClassFileTransformer {

    public static void install(Instrumentation instrumentation) throws Exception {
        Spy.ON_BEFORE_METHOD = AdviceWeaver.class.getMethod("methodOnBegin");
        Enhancer enhancer = new Enhancer();
        instrumentation.addTransformer(enhancer, true);
        instrumentation.retransformClasses(Throwable.class);
        instrumentation.removeTransformer(enhancer);
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
        if (type != Throwable.class) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
            new ClassVisitor(Opcodes.ASM9, writer) {
                @Override
                public MethodVisitor visitMethod(
                    int access,
                    String method,
                    String descriptor,
                    String signature,
                    String[] thrown
                ) {
                    MethodVisitor target = super.visitMethod(access, method, descriptor, signature, thrown);
                    return method.equals("<init>") ? new HookCall(target) : target;
                }
            },
            0
        );
        return writer.toByteArray();
    }
}
