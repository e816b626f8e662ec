package com.nordbank.kyc;

import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;

class Gate implements MethodInterceptor {

    Directory directory;

    @Override
    public Object invoke(MethodInvocation call) throws Throwable {
        if (!allowed()) {
            throw new SecurityException();
        }
        return call.proceed();
    }

    private boolean allowed() {
        return directory.roleOf("current").equals("clerk");
    }
}
