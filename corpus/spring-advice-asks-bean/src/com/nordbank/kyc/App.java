package com.nordbank.kyc;

import org.springframework.aop.framework.ProxyFactory;

public class App {

    public static void main(String[] args) {
        Gate gate = new Gate();
        ProxyFactory factory = new ProxyFactory((Directory) user -> "clerk");
        factory.addAdvice(gate);
        gate.directory = (Directory) factory.getProxy();
        System.out.println(gate.directory.roleOf("u17"));
    }
}
