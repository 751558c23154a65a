import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

class Sockets {
    public static void main(String[] args) throws Exception {
        try (ServerSocket server = new ServerSocket(0)) {
            for (String host :
                new String[] {"localhost", InetAddress.getLocalHost().getHostName()}) {
                new Socket(host, server.getLocalPort()).getOutputStream().write(42);
                assert server.accept().getInputStream().read() == 42;
            }
        }
        System.out.println("ok");
    }
}
