package tv.reel;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;

public class Stitch {

    public static void main(String[] args) throws IOException {
        InputStream all = InputStream.nullInputStream();
        for (int i = 0; i < 50_000; i++) {
            all = new SequenceInputStream(all, new ByteArrayInputStream(new byte[8]));
        }
        System.out.println(all.read(new byte[64], 0, 64));
    }
}
