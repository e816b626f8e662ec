package com.example.edge;

record NotFoundPage(Router router) {
    int redirect(String path) {
        return router.route("/404");
    }
}
