package com.example.script;

public class Runner {

    public static void main(String[] args) throws ReflectiveOperationException {
        Runnable script = new ScriptCompiler().compile(3000);
        script.run();
        System.out.println("done");
    }
}
