package br.com.farol.nota;

import java.util.Properties;

class Mensagens {

    private static final Properties TEXTOS = new Properties();

    static String texto(String chave) {
        String texto = TEXTOS.getProperty(chave);
        if (texto == null) {
            throw new NegocioException("mensagem.ausente");
        }
        return texto;
    }
}
