find_package(FastFloat REQUIRED)
find_package(LibArchive REQUIRED)
find_library(UTF8PROC utf8proc REQUIRED)
metahill_module(envs/table USES envs/common LIBRARIES FastFloat::fast_float Boost::headers LibArchive::LibArchive ${UTF8PROC})
