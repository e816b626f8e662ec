package app.sketch;

import java.io.Serializable;

class Edit implements Serializable {

    private final Edit previous;

    Edit(Edit previous) {
        this.previous = previous;
    }
}
