package net.tern.bridge;

import java.lang.reflect.Method;

/** Lives on the boot class path so that woven JDK classes can see it. */
public class Bridge {

    public static volatile Method TARGET;
}
