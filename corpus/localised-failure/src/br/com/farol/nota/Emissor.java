package br.com.farol.nota;

public class Emissor {

    public static void main(String[] args) {
        throw new NegocioException("nota.duplicada");
    }
}
