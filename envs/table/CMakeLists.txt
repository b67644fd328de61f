metahill_module(envs/table USES envs/common LIBRARIES FastFloat::fast_float Boost::headers)
