package io.stash.client;

import com.google.common.util.concurrent.FutureCallback;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.SettableFuture;

class Multipart {

    void pump(int part) {
        if (part == 50_000) {
            return;
        }
        SettableFuture<String> etag = SettableFuture.create();
        etag.set("part" + part);
        Futures.addCallback(
            etag,
            new FutureCallback<String>() {
                @Override
                public void onSuccess(String tag) {
                    pump(part + 1);
                }

                @Override
                public void onFailure(Throwable failure) {
                    failure.printStackTrace();
                }
            },
            MoreExecutors.directExecutor()
        );
    }
}
