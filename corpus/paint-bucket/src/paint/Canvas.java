package paint;

import java.util.Random;

public class Canvas {

    private final boolean[][] painted = new boolean[600][600];

    public static void main(String[] args) {
        Canvas canvas = new Canvas();
        Random random = new Random(3);
        for (int i = 0; i < 70_000; i++) {
            canvas.painted[random.nextInt(600)][random.nextInt(600)] = true;
        }
        canvas.painted[300][300] = false;
        canvas.spill(300, 300);
    }

    private void spill(int x, int y) {
        if (x < 0 || y < 0 || x >= 600 || y >= 600 || painted[x][y]) {
            return;
        }
        painted[x][y] = true;
        spill(x + 1, y);
        spill(x - 1, y);
        spill(x, y + 1);
        spill(x, y - 1);
    }
}
