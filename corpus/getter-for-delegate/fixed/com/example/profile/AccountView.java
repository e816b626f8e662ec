package com.example.profile;

class AccountView {

    private final Account account;

    AccountView(Account account) {
        this.account = account;
    }

    String getDisplayName() {
        return account.getDisplayName().trim();
    }
}
