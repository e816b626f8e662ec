package io.lumen.spy;

import java.lang.reflect.Method;

/** Lives on the boot class path so that woven JDK classes can see it. */
public class Spy {

    public static volatile Method ON_BEFORE_METHOD;
}
