cmake_minimum_required(VERSION 3.21)
project(q-learning LANGUAGES CXX)

find_package(metahill REQUIRED)
metahill_plugin(plugin NAME q-learning SOURCES q_learning.cpp)
