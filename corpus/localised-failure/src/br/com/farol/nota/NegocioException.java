package br.com.farol.nota;

class NegocioException extends RuntimeException {

    NegocioException(String chave) {
        super(Mensagens.texto(chave));
    }
}
