package com.nordbank.kyc;

public interface Directory {
    String roleOf(String user);
}
