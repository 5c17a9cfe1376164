/* Written by make_tables.py. */
#ifndef MATHS_TABLES_H
#define MATHS_TABLES_H

#if PRECISION == 64
#define TABLE_BITS 4
#define LOG_OFFSET 0x3fe65556 /* -0.0430 <= r <= 0.0384 */
#define LN2 0x1.62e42fefa39efp-1
#define LOG2E_HIGH 0x1.71547652b82fep+0
#define LOG2E_LOW 0x1.777d0ffda0d24p-56
#define EXP2_COEFFICIENTS                                                                          \
    {                                                                                              \
        0x1.62e42fefa39fdp-1, 0x1.ebfbdff82c597p-3, 0x1.c6b08d6e8cd31p-5, 0x1.3b2ab6fadd0a7p-7,    \
            0x1.5d89bd5dedd5cp-10, 0x1.430a694360dd7p-13                                           \
    }
#define LOG_COEFFICIENTS                                                                           \
    {                                                                                              \
        -0x1.ffffffffffe4fp-2, 0x1.5555555550dafp-2, -0x1.0000000356c9bp-2, 0x1.99999a34f6f69p-3,  \
            -0x1.55551b993ecd3p-3, 0x1.248f4e540382ep-3, -0x1.00bb493edd27dp-3,                    \
            0x1.d04dbd2d7b52dp-4                                                                   \
    }
#define LOG2_COEFFICIENTS                                                                          \
    {                                                                                              \
        -0x1.71547652b82fep-1, 0x1.ec709dc3a0413p-2, -0x1.71547652b81cp-2, 0x1.2776c50ed5544p-2,   \
            -0x1.ec709dcd5537cp-3, 0x1.a61765071f3a9p-3, -0x1.715426d889a47p-3,                    \
            0x1.484346350974ap-3, -0x1.286617d8f85dap-3, 0x1.15bd8f28a4f7fp-3                      \
    }
#define TABLE_VALUES                                                                               \
    {                                                                                              \
        {0x1.68p+0, 0x1.58p+0, 0x1.48p+0, 0x1.4p+0, 0x1.3p+0, 0x1.28p+0, 0x1.2p+0,  0x1.1p+0,      \
         0x1.08p+0, 0x1.p+0,   0x1.ep-1,  0x1.dp-1, 0x1.bp-1, 0x1.ap-1,  0x1.88p-1, 0x1.78p-1},    \
            {-0x1.5d1bdbf5809cap-2, -0x1.2e8e2bae11d31p-2,                                         \
             -0x1.fb9186d5e3e2bp-3, -0x1.c8ff7c79a9a22p-3,                                         \
             -0x1.5ff3070a793d4p-3, -0x1.29552f81ff523p-3,                                         \
             -0x1.e27076e2af2e6p-4, -0x1.f0a30c01162a6p-5,                                         \
             -0x1.f829b0e7833p-6,   0x0.p+0,                                                       \
             0x1.08598b59e3a07p-4,  0x1.9335e5d594989p-4,                                          \
             0x1.5bf406b543db2p-3,  0x1.a93ed3c8ad9e3p-3,                                          \
             0x1.1178e8227e47cp-2,  0x1.3c25277333184p-2},                                         \
            {-0x1.f7a8568cbp-2,  -0x1.b47ebf7388p-2,                                               \
             -0x1.6e221cd9d1p-2, -0x1.49a784bcd2p-2,                                               \
             -0x1.fbc16b9026p-3, -0x1.acf5e2db4ep-3,                                               \
             -0x1.5c01a39fbep-3, -0x1.663f6fac9p-4,                                                \
             -0x1.6bad3758fp-5,  0x0.p+0,                                                          \
             0x1.7d60496cfcp-4,  0x1.22dadc2ab4p-3,                                                \
             0x1.f5fd8a9064p-3,  0x1.32bfee370fp-2,                                                \
             0x1.8a8980abfcp-2,  0x1.c819dc2d46p-2},                                               \
            {-0x1.b3b3864c60011p-44, -0x1.50520a377c7ecp-45,                                       \
             0x1.90d43956fa5d8p-45,  0x1.1d406db502403p-44,                                        \
             -0x1.0144751b3314fp-44, -0x1.927dfc23d978p-44,                                        \
             0x1.2f0c0bfe9dbecp-44,  -0x1.3167ccc538261p-44,                                       \
             0x1.3c6764fc87b4ap-48,  0x0.p+0,                                                      \
             -0x1.2ce6312ebb81dp-46, -0x1.6d25a5b8a19b2p-44,                                       \
             -0x1.cb6f70109b0f1p-47, -0x1.979a5db68721dp-46,                                       \
             -0x1.66cccab240e9p-45,  -0x1.bc76a2753b99bp-50},                                      \
            {0x1.p+0,                                                                              \
             0x1.fb5586cf9890fp-1,                                                                 \
             0x1.f72b83c7d517bp-1,                                                                 \
             0x1.f387a6e756238p-1,                                                                 \
             0x1.f06fe0a31b715p-1,                                                                 \
             0x1.edea64c123422p-1,                                                                 \
             0x1.ebfdad5362a27p-1,                                                                 \
             0x1.eab07dd485429p-1,                                                                 \
             0x1.ea09e667f3bcdp-1,                                                                 \
             0x1.ea11473eb0187p-1,                                                                 \
             0x1.eace5422aa0dbp-1,                                                                 \
             0x1.ec49182a3f09p-1,                                                                  \
             0x1.ee89f995ad3adp-1,                                                                 \
             0x1.f199bdd85529cp-1,                                                                 \
             0x1.f5818dcfba487p-1,                                                                 \
             0x1.fa4afa2a490dap-1},                                                                \
        {                                                                                          \
            0x0.p+0, 0x1.79aa65d837b6dp-54, -0x1.01b15eaa59348p-55, 0x1.68efde3a8a894p-54,         \
                0x1.34d754db0abb6p-55, 0x1.59f48a72a4c6dp-55, 0x1.690cebb7aafbp-56,                \
                0x1.063e1e21c5409p-54, -0x1.3b3efbf5e2228p-54, -0x1.b32dcb94da51dp-56,             \
                0x1.db72fc1f0eab4p-55, 0x1.1affc2b91ce27p-56, 0x1.c1a7792cb3387p-55,               \
                0x1.36eae30af0cb3p-56, 0x1.4a385a63d07a7p-56, -0x1.ff7128fd391fp-55                \
        }                                                                                          \
    }
#else
#define TABLE_BITS 5
#define LOG_OFFSET 0x3f355556 /* -0.0212 <= r <= 0.0179 */
#define LN2 0x1.62e43p-1f
#define LOG2E_HIGH 0x1.715476p+0f
#define LOG2E_LOW 0x1.4ae0cp-26f
#define EXP2_COEFFICIENTS                                                                          \
    { 0x1.62e584p-1f, 0x1.ebfce6p-3f }
#define LOG_COEFFICIENTS                                                                           \
    { -0x1.ffffecp-2f, 0x1.556524p-2f, -0x1.01b116p-2f }
#define LOG2_COEFFICIENTS                                                                          \
    { -0x1.715476p-1f, 0x1.ec7082p-2f, -0x1.71709cp-2f, 0x1.294fb6p-2f }
#define TABLE_VALUES                                                                                 \
    {                                                                                                \
        {0x1.64p+0f, 0x1.6p+0f,  0x1.58p+0f, 0x1.5p+0f,  0x1.48p+0f, 0x1.44p+0f, 0x1.3cp+0f,         \
         0x1.38p+0f, 0x1.3p+0f,  0x1.2cp+0f, 0x1.24p+0f, 0x1.2p+0f,  0x1.1cp+0f, 0x1.18p+0f,         \
         0x1.1p+0f,  0x1.0cp+0f, 0x1.08p+0f, 0x1.04p+0f, 0x1.p+0f,   0x1.fp-1f,  0x1.e4p-1f,         \
         0x1.d8p-1f, 0x1.c8p-1f, 0x1.bcp-1f, 0x1.bp-1f,  0x1.a8p-1f, 0x1.9cp-1f, 0x1.9p-1f,          \
         0x1.88p-1f, 0x1.8p-1f,  0x1.78p-1f, 0x1.6cp-1f},                                            \
            {-0x1.51aad8p-2f, -0x1.4618bcp-2f, -0x1.2e8e2cp-2f, -0x1.1675cap-2f, -0x1.fb9186p-3f,    \
             -0x1.e27076p-3f, -0x1.af3c94p-3f, -0x1.9525aap-3f, -0x1.5ff308p-3f, -0x1.44d2b6p-3f,    \
             -0x1.0d77e8p-3f, -0x1.e27076p-4f, -0x1.a926d4p-4f, -0x1.6f0d28p-4f, -0x1.f0a30cp-5f,    \
             -0x1.77459p-5f,  -0x1.f829bp-6f,  -0x1.fc0a8cp-7f, 0x0.p+0f,        0x1.0415d8p-5f,     \
             0x1.ccb73cp-5f,  0x1.4d3116p-4f,  0x1.da7276p-4f,  0x1.23d712p-3f,  0x1.5bf406p-3f,     \
             0x1.823c16p-3f,  0x1.bd0874p-3f,  0x1.f991c6p-3f,  0x1.1178e8p-2f,  0x1.269622p-2f,     \
             0x1.3c2528p-2f,  0x1.5d5bdep-2f},                                                       \
            {-0x1.e728p-2f, -0x1.d674p-2f, -0x1.b48p-2f, -0x1.91bcp-2f, -0x1.6e24p-2f, -0x1.5cp-2f,  \
             -0x1.3714p-2f, -0x1.244p-2f,  -0x1.fbcp-3f, -0x1.d4ap-3f,  -0x1.84cp-3f,  -0x1.5cp-3f,  \
             -0x1.32bp-3f,  -0x1.08c8p-3f, -0x1.664p-4f, -0x1.0ebp-4f,  -0x1.6bap-5f,  -0x1.6e8p-6f, \
             0x0.p+0f,      0x1.774p-5f,   0x1.4c5p-4f,  0x1.e0bp-4f,   0x1.564p-3f,   0x1.a508p-3f, \
             0x1.f6p-3f,    0x1.169cp-2f,  0x1.4108p-2f, 0x1.6cbp-2f,   0x1.8a88p-2f,  0x1.a9p-2f,   \
             0x1.c818p-2f,  0x1.f804p-2f},                                                           \
            {0x1.55e18ap-18f,  -0x1.3e032ep-18f, 0x1.408c78p-18f,  0x1.5db83ap-20f,                  \
             0x1.e3263p-18f,   -0x1.a39fbep-18f, 0x1.b315b4p-18f,  -0x1.eac382p-20f,                 \
             -0x1.6b9026p-19f, 0x1.1b3cdap-19f,  -0x1.5e8178p-18f, -0x1.a39fbep-19f,                 \
             0x1.61d876p-19f,  0x1.3b992cp-18f,  0x1.20a6dep-21f,  -0x1.c4fd14p-19f,                 \
             -0x1.a6eb1ep-18f, 0x1.a5e8f4p-20f,  0x0.p+0f,         -0x1.acd89ap-19f,                 \
             0x1.83f9a2p-18f,  0x1.ae8f3p-20f,   -0x1.1eb002p-18f, 0x1.4b54d2p-19f,                  \
             -0x1.3ab7cep-18f, 0x1.4d8fc6p-24f,  -0x1.fe83c2p-18f, 0x1.ed0cbap-19f,                  \
             0x1.80abfcp-18f,  -0x1.a39fbep-20f, 0x1.dc2d46p-18f,  0x1.5d1a1ap-19f},                 \
            {0x1.p+0f,       0x1.fd9b0ep-1f, 0x1.fb5586p-1f, 0x1.f9301ep-1f, 0x1.f72b84p-1f,         \
             0x1.f54874p-1f, 0x1.f387a6p-1f, 0x1.f1e9ep-1f,  0x1.f06fep-1f,  0x1.ef1a74p-1f,         \
             0x1.edea64p-1f, 0x1.ece086p-1f, 0x1.ebfdaep-1f, 0x1.eb42b6p-1f, 0x1.eab07ep-1f,         \
             0x1.ea47ecp-1f, 0x1.ea09e6p-1f, 0x1.e9f75ep-1f, 0x1.ea1148p-1f, 0x1.ea589ap-1f,         \
             0x1.eace54p-1f, 0x1.eb737cp-1f, 0x1.ec4918p-1f, 0x1.ed503cp-1f, 0x1.ee89fap-1f,         \
             0x1.eff77p-1f,  0x1.f199bep-1f, 0x1.f3720ep-1f, 0x1.f5818ep-1f, 0x1.f7c974p-1f,         \
             0x1.fa4afap-1f, 0x1.fd0766p-1f},                                                        \
        {                                                                                            \
            0x0.p+0f, -0x1.947414p-25f, 0x1.8d96d4p-25f, -0x1.dda2fcp-25f, -0x1.9c0c22p-27f,         \
                -0x1.a2fbb2p-25f, 0x1.964904p-25f, -0x1.2b0dbcp-25f, 0x1.125002p-25f,                \
                -0x1.cde8cep-26f, 0x1.370be4p-25f, 0x1.336de2p-30f, -0x1.0a355p-25f,                 \
                -0x1.c541b4p-26f, -0x1.00d8acp-27f, -0x1.6cb284p-25f, 0x1.26055cp-26f,               \
                0x1.8b2bb8p-26f, -0x1.05cb44p-25f, -0x1.1c2142p-26f, 0x1.67a1cap-28f,                \
                -0x1.348e56p-25f, 0x1.a3b5e4p-28f, -0x1.0b7ec8p-25f, -0x1.f9c304p-27f,               \
                -0x1.e4c886p-26f, -0x1.6961b4p-28f, -0x1.b5151ep-28f, -0x1.a5217cp-28f,              \
                -0x1.ab7132p-26f, 0x1.61428ep-28f, -0x1.2ad5f8p-27f                                  \
        }                                                                                            \
    }
#endif

#endif
