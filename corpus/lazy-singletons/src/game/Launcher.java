package game;

public class Launcher {

    public static void main(String[] args) {
        World.get();
    }
}
