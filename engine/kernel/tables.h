/* Written by make_tables.py. */
#ifndef KERNEL_TABLES_H
#define KERNEL_TABLES_H

#if PRECISION == 64
#define TABLE_BITS 4
#define LOG_OFFSET 0x3fe68800 /* -0.0413 <= r <= 0.0332 */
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
        -0x1.fffffffffff7p-2, 0x1.55555555510b4p-2, -0x1.000000015db4ep-2, 0x1.99999a4d9ed9bp-3,   \
            -0x1.555536ae7f56bp-3, 0x1.248e175735c39p-3, -0x1.00869747fb0a8p-3,                    \
            0x1.d690157715533p-4                                                                   \
    }
#define LOG2_COEFFICIENTS                                                                          \
    {                                                                                              \
        -0x1.71547652b82fep-1, 0x1.ec709dc3a040dp-2, -0x1.71547652b87a1p-2, 0x1.2776c50ed96f6p-2,  \
            -0x1.ec709dc0960e1p-3, 0x1.a6176549006fbp-3, -0x1.7154697eb63a8p-3,                    \
            0x1.484031a61f9d8p-3, -0x1.27f97e767327dp-3, 0x1.1c73280dd4182p-3                      \
    }
#define TABLE_VALUES                                                                               \
    {                                                                                              \
        {0x1.6p+0,  0x1.58p+0, 0x1.48p+0, 0x1.38p+0, 0x1.3p+0, 0x1.28p+0, 0x1.18p+0, 0x1.1p+0,     \
         0x1.08p+0, 0x1.p+0,   0x1.ep-1,  0x1.cp-1,  0x1.bp-1, 0x1.98p-1, 0x1.88p-1, 0x1.7p-1},    \
            {-0x1.4618bc21c5ec2p-2, -0x1.2e8e2bae11d31p-2,                                         \
             -0x1.fb9186d5e3e2bp-3, -0x1.9525a9cf456b4p-3,                                         \
             -0x1.5ff3070a793d4p-3, -0x1.29552f81ff523p-3,                                         \
             -0x1.6f0d28ae56b4cp-4, -0x1.f0a30c01162a6p-5,                                         \
             -0x1.f829b0e7833p-6,   0x0.p+0,                                                       \
             0x1.08598b59e3a07p-4,  0x1.1178e8227e47cp-3,                                          \
             0x1.5bf406b543db2p-3,  0x1.d1037f2655e7bp-3,                                          \
             0x1.1178e8227e47cp-2,  0x1.522ae0738a3d8p-2},                                         \
            {-0x1.d6753e032fp-2, -0x1.b47ebf7388p-2,                                               \
             -0x1.6e221cd9d1p-2, -0x1.24407ab0ep-2,                                                \
             -0x1.fbc16b9026p-3, -0x1.acf5e2db4ep-3,                                               \
             -0x1.08c588cda8p-3, -0x1.663f6fac9p-4,                                                \
             -0x1.6bad3758fp-5,  0x0.p+0,                                                          \
             0x1.7d60496cfcp-4,  0x1.8a8980abfcp-3,                                                \
             0x1.f5fd8a9064p-3,  0x1.4f6fbb2cecp-2,                                                \
             0x1.8a8980abfcp-2,  0x1.e7df5fe539p-2},                                               \
            {0x1.7c407050799bfp-44,  -0x1.50520a377c7ecp-45,                                       \
             0x1.90d43956fa5d8p-45,  -0x1.ce60916e52e91p-44,                                       \
             -0x1.0144751b3314fp-44, -0x1.927dfc23d978p-44,                                        \
             0x1.871a7610e40bdp-45,  -0x1.3167ccc538261p-44,                                       \
             0x1.3c6764fc87b4ap-48,  0x0.p+0,                                                      \
             -0x1.2ce6312ebb81dp-46, -0x1.66cccab240e9p-46,                                        \
             -0x1.cb6f70109b0f1p-47, 0x1.661e393a16b95p-44,                                        \
             -0x1.66cccab240e9p-45,  -0x1.532c412ba94dbp-44},                                      \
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
#define PAIRED_TABLE_VALUES                                                                        \
    {                                                                                              \
        {0x1.6p+0,  -0x1.4618bc21c5ec2p-2, 0x1.58p+0, -0x1.2e8e2bae11d31p-2,                       \
         0x1.48p+0, -0x1.fb9186d5e3e2bp-3, 0x1.38p+0, -0x1.9525a9cf456b4p-3,                       \
         0x1.3p+0,  -0x1.5ff3070a793d4p-3, 0x1.28p+0, -0x1.29552f81ff523p-3,                       \
         0x1.18p+0, -0x1.6f0d28ae56b4cp-4, 0x1.1p+0,  -0x1.f0a30c01162a6p-5,                       \
         0x1.08p+0, -0x1.f829b0e7833p-6,   0x1.p+0,   0x0.p+0,                                     \
         0x1.ep-1,  0x1.08598b59e3a07p-4,  0x1.cp-1,  0x1.1178e8227e47cp-3,                        \
         0x1.bp-1,  0x1.5bf406b543db2p-3,  0x1.98p-1, 0x1.d1037f2655e7bp-3,                        \
         0x1.88p-1, 0x1.1178e8227e47cp-2,  0x1.7p-1,  0x1.522ae0738a3d8p-2},                       \
            {-0x1.d6753e032fp-2,                                                                   \
             0x1.7c407050799bfp-44,                                                                \
             -0x1.b47ebf7388p-2,                                                                   \
             -0x1.50520a377c7ecp-45,                                                               \
             -0x1.6e221cd9d1p-2,                                                                   \
             0x1.90d43956fa5d8p-45,                                                                \
             -0x1.24407ab0ep-2,                                                                    \
             -0x1.ce60916e52e91p-44,                                                               \
             -0x1.fbc16b9026p-3,                                                                   \
             -0x1.0144751b3314fp-44,                                                               \
             -0x1.acf5e2db4ep-3,                                                                   \
             -0x1.927dfc23d978p-44,                                                                \
             -0x1.08c588cda8p-3,                                                                   \
             0x1.871a7610e40bdp-45,                                                                \
             -0x1.663f6fac9p-4,                                                                    \
             -0x1.3167ccc538261p-44,                                                               \
             -0x1.6bad3758fp-5,                                                                    \
             0x1.3c6764fc87b4ap-48,                                                                \
             0x0.p+0,                                                                              \
             0x0.p+0,                                                                              \
             0x1.7d60496cfcp-4,                                                                    \
             -0x1.2ce6312ebb81dp-46,                                                               \
             0x1.8a8980abfcp-3,                                                                    \
             -0x1.66cccab240e9p-46,                                                                \
             0x1.f5fd8a9064p-3,                                                                    \
             -0x1.cb6f70109b0f1p-47,                                                               \
             0x1.4f6fbb2cecp-2,                                                                    \
             0x1.661e393a16b95p-44,                                                                \
             0x1.8a8980abfcp-2,                                                                    \
             -0x1.66cccab240e9p-45,                                                                \
             0x1.e7df5fe539p-2,                                                                    \
             -0x1.532c412ba94dbp-44},                                                              \
        {                                                                                          \
            0x1.p+0, 0x0.p+0, 0x1.fb5586cf9890fp-1, 0x1.79aa65d837b6dp-54, 0x1.f72b83c7d517bp-1,   \
                -0x1.01b15eaa59348p-55, 0x1.f387a6e756238p-1, 0x1.68efde3a8a894p-54,               \
                0x1.f06fe0a31b715p-1, 0x1.34d754db0abb6p-55, 0x1.edea64c123422p-1,                 \
                0x1.59f48a72a4c6dp-55, 0x1.ebfdad5362a27p-1, 0x1.690cebb7aafbp-56,                 \
                0x1.eab07dd485429p-1, 0x1.063e1e21c5409p-54, 0x1.ea09e667f3bcdp-1,                 \
                -0x1.3b3efbf5e2228p-54, 0x1.ea11473eb0187p-1, -0x1.b32dcb94da51dp-56,              \
                0x1.eace5422aa0dbp-1, 0x1.db72fc1f0eab4p-55, 0x1.ec49182a3f09p-1,                  \
                0x1.1affc2b91ce27p-56, 0x1.ee89f995ad3adp-1, 0x1.c1a7792cb3387p-55,                \
                0x1.f199bdd85529cp-1, 0x1.36eae30af0cb3p-56, 0x1.f5818dcfba487p-1,                 \
                0x1.4a385a63d07a7p-56, 0x1.fa4afa2a490dap-1, -0x1.ff7128fd391fp-55                 \
        }                                                                                          \
    }
#else
#define TABLE_BITS 5
#define LOG_OFFSET 0x3f362000 /* -0.0189 <= r <= 0.0176 */
#define LN2 0x1.62e43p-1f
#define LOG2E_HIGH 0x1.715476p+0f
#define LOG2E_LOW 0x1.4ae0cp-26f
#define EXP2_COEFFICIENTS                                                                          \
    { 0x1.62e584p-1f, 0x1.ebfce6p-3f }
#define LOG_COEFFICIENTS                                                                           \
    { -0x1.fffff8p-2f, 0x1.5563c2p-2f, -0x1.00c3d2p-2f }
#define LOG2_COEFFICIENTS                                                                          \
    { -0x1.715476p-1f, 0x1.ec7096p-2f, -0x1.716fdep-2f, 0x1.2819ecp-2f }
#define TABLE_VALUES                                                                               \
    {                                                                                              \
        {0x1.64p+0f, 0x1.5cp+0f, 0x1.54p+0f, 0x1.5p+0f,  0x1.48p+0f, 0x1.4p+0f,  0x1.3cp+0f,       \
         0x1.34p+0f, 0x1.3p+0f,  0x1.28p+0f, 0x1.24p+0f, 0x1.2p+0f,  0x1.1cp+0f, 0x1.14p+0f,       \
         0x1.1p+0f,  0x1.0cp+0f, 0x1.08p+0f, 0x1.04p+0f, 0x1.p+0f,   0x1.fp-1f,  0x1.ep-1f,        \
         0x1.d4p-1f, 0x1.c8p-1f, 0x1.b8p-1f, 0x1.bp-1f,  0x1.a4p-1f, 0x1.98p-1f, 0x1.9p-1f,        \
         0x1.88p-1f, 0x1.7cp-1f, 0x1.74p-1f, 0x1.6cp-1f},                                          \
            {-0x1.51aad8p-2f, -0x1.3a64c6p-2f, -0x1.22942p-2f,  -0x1.1675cap-2f, -0x1.fb9186p-3f,  \
             -0x1.c8ff7cp-3f, -0x1.af3c94p-3f, -0x1.7ab89p-3f,  -0x1.5ff308p-3f, -0x1.29553p-3f,   \
             -0x1.0d77e8p-3f, -0x1.e27076p-4f, -0x1.a926d4p-4f, -0x1.341d7ap-4f, -0x1.f0a30cp-5f,  \
             -0x1.77459p-5f,  -0x1.f829bp-6f,  -0x1.fc0a8cp-7f, 0x0.p+0f,        0x1.0415d8p-5f,   \
             0x1.08598cp-4f,  0x1.700d3p-4f,   0x1.da7276p-4f,  0x1.365fccp-3f,  0x1.5bf406p-3f,   \
             0x1.95a5aep-3f,  0x1.d1038p-3f,   0x1.f991c6p-3f,  0x1.1178e8p-2f,  0x1.314f1ep-2f,   \
             0x1.4718dcp-2f,  0x1.5d5bdep-2f},                                                     \
            {-0x1.e728p-2f, -0x1.c594p-2f, -0x1.a338p-2f, -0x1.91bcp-2f, -0x1.6e24p-2f,            \
             -0x1.49a8p-2f, -0x1.3714p-2f, -0x1.113p-2f,  -0x1.fbcp-3f,  -0x1.acf8p-3f,            \
             -0x1.84cp-3f,  -0x1.5cp-3f,   -0x1.32bp-3f,  -0x1.bc8p-4f,  -0x1.664p-4f,             \
             -0x1.0ebp-4f,  -0x1.6bap-5f,  -0x1.6e8p-6f,  0x0.p+0f,      0x1.774p-5f,              \
             0x1.7d6p-4f,   0x1.098p-3f,   0x1.564p-3f,   0x1.bfc8p-3f,  0x1.f6p-3f,               \
             0x1.249cp-2f,  0x1.4f7p-2f,   0x1.6cbp-2f,   0x1.8a88p-2f,  0x1.b878p-2f,             \
             0x1.d7e8p-2f,  0x1.f804p-2f},                                                         \
            {0x1.55e18ap-18f,  0x1.052d6ap-18f,  0x1.3eb014p-19f,  0x1.5db83ap-20f,                \
             0x1.e3263p-18f,   0x1.ed0cbap-20f,  0x1.b315b4p-18f,  -0x1.f6b4c2p-20f,               \
             -0x1.6b9026p-19f, 0x1.0e9258p-18f,  -0x1.5e8178p-18f, -0x1.a39fbep-19f,               \
             0x1.61d876p-19f,  -0x1.0902b6p-18f, 0x1.20a6dep-21f,  -0x1.c4fd14p-19f,               \
             -0x1.a6eb1ep-18f, 0x1.a5e8f4p-20f,  0x0.p+0f,         -0x1.acd89ap-19f,               \
             0x1.25b3eep-22f,  -0x1.c731ap-19f,  -0x1.1eb002p-18f, -0x1.858p-19f,                  \
             -0x1.3ab7cep-18f, 0x1.a5627ap-19f,  -0x1.134c4ep-20f, 0x1.ed0cbap-19f,                \
             0x1.80abfcp-18f,  -0x1.d42728p-21f, -0x1.3f543cp-18f, 0x1.5d1a1ap-19f},               \
            {0x1.p+0f,       0x1.fd9b0ep-1f, 0x1.fb5586p-1f, 0x1.f9301ep-1f, 0x1.f72b84p-1f,       \
             0x1.f54874p-1f, 0x1.f387a6p-1f, 0x1.f1e9ep-1f,  0x1.f06fep-1f,  0x1.ef1a74p-1f,       \
             0x1.edea64p-1f, 0x1.ece086p-1f, 0x1.ebfdaep-1f, 0x1.eb42b6p-1f, 0x1.eab07ep-1f,       \
             0x1.ea47ecp-1f, 0x1.ea09e6p-1f, 0x1.e9f75ep-1f, 0x1.ea1148p-1f, 0x1.ea589ap-1f,       \
             0x1.eace54p-1f, 0x1.eb737cp-1f, 0x1.ec4918p-1f, 0x1.ed503cp-1f, 0x1.ee89fap-1f,       \
             0x1.eff77p-1f,  0x1.f199bep-1f, 0x1.f3720ep-1f, 0x1.f5818ep-1f, 0x1.f7c974p-1f,       \
             0x1.fa4afap-1f, 0x1.fd0766p-1f},                                                      \
        {                                                                                          \
            0x0.p+0f, -0x1.947414p-25f, 0x1.8d96d4p-25f, -0x1.dda2fcp-25f, -0x1.9c0c22p-27f,       \
                -0x1.a2fbb2p-25f, 0x1.964904p-25f, -0x1.2b0dbcp-25f, 0x1.125002p-25f,              \
                -0x1.cde8cep-26f, 0x1.370be4p-25f, 0x1.336de2p-30f, -0x1.0a355p-25f,               \
                -0x1.c541b4p-26f, -0x1.00d8acp-27f, -0x1.6cb284p-25f, 0x1.26055cp-26f,             \
                0x1.8b2bb8p-26f, -0x1.05cb44p-25f, -0x1.1c2142p-26f, 0x1.67a1cap-28f,              \
                -0x1.348e56p-25f, 0x1.a3b5e4p-28f, -0x1.0b7ec8p-25f, -0x1.f9c304p-27f,             \
                -0x1.e4c886p-26f, -0x1.6961b4p-28f, -0x1.b5151ep-28f, -0x1.a5217cp-28f,            \
                -0x1.ab7132p-26f, 0x1.61428ep-28f, -0x1.2ad5f8p-27f                                \
        }                                                                                          \
    }
#define PAIRED_TABLE_VALUES                                                                        \
    {                                                                                              \
        {0x1.64p+0f, -0x1.51aad8p-2f, 0x1.5cp+0f, -0x1.3a64c6p-2f, 0x1.54p+0f, -0x1.22942p-2f,     \
         0x1.5p+0f,  -0x1.1675cap-2f, 0x1.48p+0f, -0x1.fb9186p-3f, 0x1.4p+0f,  -0x1.c8ff7cp-3f,    \
         0x1.3cp+0f, -0x1.af3c94p-3f, 0x1.34p+0f, -0x1.7ab89p-3f,  0x1.3p+0f,  -0x1.5ff308p-3f,    \
         0x1.28p+0f, -0x1.29553p-3f,  0x1.24p+0f, -0x1.0d77e8p-3f, 0x1.2p+0f,  -0x1.e27076p-4f,    \
         0x1.1cp+0f, -0x1.a926d4p-4f, 0x1.14p+0f, -0x1.341d7ap-4f, 0x1.1p+0f,  -0x1.f0a30cp-5f,    \
         0x1.0cp+0f, -0x1.77459p-5f,  0x1.08p+0f, -0x1.f829bp-6f,  0x1.04p+0f, -0x1.fc0a8cp-7f,    \
         0x1.p+0f,   0x0.p+0f,        0x1.fp-1f,  0x1.0415d8p-5f,  0x1.ep-1f,  0x1.08598cp-4f,     \
         0x1.d4p-1f, 0x1.700d3p-4f,   0x1.c8p-1f, 0x1.da7276p-4f,  0x1.b8p-1f, 0x1.365fccp-3f,     \
         0x1.bp-1f,  0x1.5bf406p-3f,  0x1.a4p-1f, 0x1.95a5aep-3f,  0x1.98p-1f, 0x1.d1038p-3f,      \
         0x1.9p-1f,  0x1.f991c6p-3f,  0x1.88p-1f, 0x1.1178e8p-2f,  0x1.7cp-1f, 0x1.314f1ep-2f,     \
         0x1.74p-1f, 0x1.4718dcp-2f,  0x1.6cp-1f, 0x1.5d5bdep-2f},                                 \
            {-0x1.e728p-2f, 0x1.55e18ap-18f,  -0x1.c594p-2f, 0x1.052d6ap-18f,                      \
             -0x1.a338p-2f, 0x1.3eb014p-19f,  -0x1.91bcp-2f, 0x1.5db83ap-20f,                      \
             -0x1.6e24p-2f, 0x1.e3263p-18f,   -0x1.49a8p-2f, 0x1.ed0cbap-20f,                      \
             -0x1.3714p-2f, 0x1.b315b4p-18f,  -0x1.113p-2f,  -0x1.f6b4c2p-20f,                     \
             -0x1.fbcp-3f,  -0x1.6b9026p-19f, -0x1.acf8p-3f, 0x1.0e9258p-18f,                      \
             -0x1.84cp-3f,  -0x1.5e8178p-18f, -0x1.5cp-3f,   -0x1.a39fbep-19f,                     \
             -0x1.32bp-3f,  0x1.61d876p-19f,  -0x1.bc8p-4f,  -0x1.0902b6p-18f,                     \
             -0x1.664p-4f,  0x1.20a6dep-21f,  -0x1.0ebp-4f,  -0x1.c4fd14p-19f,                     \
             -0x1.6bap-5f,  -0x1.a6eb1ep-18f, -0x1.6e8p-6f,  0x1.a5e8f4p-20f,                      \
             0x0.p+0f,      0x0.p+0f,         0x1.774p-5f,   -0x1.acd89ap-19f,                     \
             0x1.7d6p-4f,   0x1.25b3eep-22f,  0x1.098p-3f,   -0x1.c731ap-19f,                      \
             0x1.564p-3f,   -0x1.1eb002p-18f, 0x1.bfc8p-3f,  -0x1.858p-19f,                        \
             0x1.f6p-3f,    -0x1.3ab7cep-18f, 0x1.249cp-2f,  0x1.a5627ap-19f,                      \
             0x1.4f7p-2f,   -0x1.134c4ep-20f, 0x1.6cbp-2f,   0x1.ed0cbap-19f,                      \
             0x1.8a88p-2f,  0x1.80abfcp-18f,  0x1.b878p-2f,  -0x1.d42728p-21f,                     \
             0x1.d7e8p-2f,  -0x1.3f543cp-18f, 0x1.f804p-2f,  0x1.5d1a1ap-19f},                     \
        {                                                                                          \
            0x1.p+0f, 0x0.p+0f, 0x1.fd9b0ep-1f, -0x1.947414p-25f, 0x1.fb5586p-1f, 0x1.8d96d4p-25f, \
                0x1.f9301ep-1f, -0x1.dda2fcp-25f, 0x1.f72b84p-1f, -0x1.9c0c22p-27f,                \
                0x1.f54874p-1f, -0x1.a2fbb2p-25f, 0x1.f387a6p-1f, 0x1.964904p-25f, 0x1.f1e9ep-1f,  \
                -0x1.2b0dbcp-25f, 0x1.f06fep-1f, 0x1.125002p-25f, 0x1.ef1a74p-1f,                  \
                -0x1.cde8cep-26f, 0x1.edea64p-1f, 0x1.370be4p-25f, 0x1.ece086p-1f,                 \
                0x1.336de2p-30f, 0x1.ebfdaep-1f, -0x1.0a355p-25f, 0x1.eb42b6p-1f,                  \
                -0x1.c541b4p-26f, 0x1.eab07ep-1f, -0x1.00d8acp-27f, 0x1.ea47ecp-1f,                \
                -0x1.6cb284p-25f, 0x1.ea09e6p-1f, 0x1.26055cp-26f, 0x1.e9f75ep-1f,                 \
                0x1.8b2bb8p-26f, 0x1.ea1148p-1f, -0x1.05cb44p-25f, 0x1.ea589ap-1f,                 \
                -0x1.1c2142p-26f, 0x1.eace54p-1f, 0x1.67a1cap-28f, 0x1.eb737cp-1f,                 \
                -0x1.348e56p-25f, 0x1.ec4918p-1f, 0x1.a3b5e4p-28f, 0x1.ed503cp-1f,                 \
                -0x1.0b7ec8p-25f, 0x1.ee89fap-1f, -0x1.f9c304p-27f, 0x1.eff77p-1f,                 \
                -0x1.e4c886p-26f, 0x1.f199bep-1f, -0x1.6961b4p-28f, 0x1.f3720ep-1f,                \
                -0x1.b5151ep-28f, 0x1.f5818ep-1f, -0x1.a5217cp-28f, 0x1.f7c974p-1f,                \
                -0x1.ab7132p-26f, 0x1.fa4afap-1f, 0x1.61428ep-28f, 0x1.fd0766p-1f,                 \
                -0x1.2ad5f8p-27f                                                                   \
        }                                                                                          \
    }
#endif

#endif
