package app.sketch;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;

public class Autosave {

    public static void main(String[] args) throws IOException {
        Edit last = null;
        for (int i = 0; i < 50_000; i++) {
            last = new Edit(last);
        }
        try (ObjectOutputStream out = new ObjectOutputStream(new ByteArrayOutputStream())) {
            out.writeObject(last);
        }
    }
}
