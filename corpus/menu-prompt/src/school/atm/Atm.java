package school.atm;

import java.util.InputMismatchException;
import java.util.Scanner;

public class Atm {

    private static final Scanner IN = new Scanner("ten\n10\n");

    public static void main(String[] args) {
        System.out.println(askAmount());
    }

    private static int askAmount() {
        try {
            return IN.nextInt();
        } catch (InputMismatchException e) {
            return askAmount();
        }
    }
}
